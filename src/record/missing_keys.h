/* The one judge of keys that are missing. Its verdict does not depend on the order of files or records.
 *
 * A record or a file that lacks a key has a null for it. A name that no header has is refused. So is a key
 * that no record has, unless it is only one of the fields that are written. A schema vouches for its names,
 * so they may be missing in silence, unless a header has none of them and so was probably misread. */
#ifndef RECUT_RECORD_MISSING_KEYS_H
#define RECUT_RECORD_MISSING_KEYS_H

#include "base/name_list.h"
#include "record/selector.h"

typedef struct {
    atomic_bool in_a_record;
    bool in_a_header, lacked_by_a_header;
} key_sighting;

/* What has been seen of a list's keys in one reading. */
typedef struct {
    const key_list *list;
    const name_list *pinned; /* the names of a schema, or NULL; set it before the first file */
    atomic_bool saw_record;
    size_t files;
    buffer first_file, first_names; /* of the first header that lacks a name */
    bool first_is_utf8;
    key_sighting keys[];
} key_census;

recut_status key_census_open(const key_list *list, key_census **opened, recut_error *err);

/* Call it once for each file, in order. S has begun there. */
recut_status key_census_add_file(key_census *c, selector *s, recut_error *err);

/* Each flag is written once, so threads do not contend for them. */
static inline void note_seen(atomic_bool *noted, bool seen) {
    if (seen && !atomic_load_explicit(noted, memory_order_relaxed)) {
        *noted = true;
    }
}

/* FIELDS are those of COUNT keys from FIRST, in one record. Any thread may call it. */
static inline void key_census_add_record(key_census *c, const field *fields, size_t first, size_t count) {
    note_seen(&c->saw_record, true);
    for (size_t i = 0; i < count; i++) {
        note_seen(&c->keys[first + i].in_a_record, fields[i].kind != FIELD_MISSING);
    }
}

/* After the last record. It fails for no list of fields. */
recut_status key_census_finish(const key_census *c, const framing *f, recut_error *err);

/* C may be NULL. */
void key_census_close(key_census *c);

#endif
