/* Finds all the keys of a list in one walk over a record. */
#ifndef RECUT_RECORD_SELECTOR_H
#define RECUT_RECORD_SELECTOR_H

#include "base/name_list.h"
#include "fields/columns.h"
#include "reader/validator.h"
#include "record/matches.h"
#include "record/record_text.h"
#include "record/root_keys.h"

/* The walk over the object or element that lies some levels above an item. */
typedef struct {
    path_walk walk;
    record_decoder decoder;
    /* The parent whose keys the selector holds, by its address and its offset in the file; else NULL. */
    const uint8_t *parent;
    uint64_t offset;
} parent_walk;

/* One thread's working memory. Starts as all zeros. */
typedef struct {
    /* The last record's: a field for each of the COUNT keys from the list's key FIRST. They last until the
     * next. */
    const field *fields;
    size_t first, count;

    const key_list *list;
    const input *input;
    size_t ordinal;             /* the input's, since another may come to have its address */
    key_columns places;         /* by key */
    ARRAY_OF(match_room) rooms; /* likewise */
    field_list found, parts;    /* by key, and by column */
    path_walk walk;
    ARRAY_OF(parent_walk) parents; /* as the list's trees of parents */
    size_t holder_hint;
    root_keys of_root;
    size_t columns_used; /* up to the last that a key is, in this file */
    bool holds_header;   /* in PARTS */
    buffer scratch;
    record_decoder decoder;
    regex_match *match;
} selector;

/* Call it for each batch. It looks the keys up in the header of a new file. */
recut_status selector_begin(selector *s, const key_list *list, const input *in, recut_error *err);

/* RECORD is one of B's. Fails with RECUT_BAD_RECORD if the record is bad for these keys, and with RECUT_LIMIT
 * if PCRE2 gives up; the text then names no place. */
recut_status selector_find(selector *s, const batch *b, slice record, recut_error *err);

/* The same for record INDEX, whose place a failure names. */
recut_status selector_find_in(selector *s, const batch *b, size_t index, recut_error *err);

/* Sets *NAME to that of the column for key INDEX: its header's, else its own. It lasts until the next call.
 */
recut_status selector_column_name(selector *s, size_t index, slice *name, recut_error *err);

/* Whether the file's header lacks the name that key INDEX asks for. */
static inline bool selector_lacks_name(const selector *s, size_t index) {
    return s->input->has_header && s->list->keys.items[index].kind == KEY_HEADER_NAME &&
           s->places.items[index].column == NO_COLUMN;
}

/* Sets *HAS to whether it has one of NAMES. */
recut_status selector_header_has_any(selector *s, const name_list *names, bool *has, recut_error *err);

/* Appends the names that it does have, for a message. */
recut_status selector_list_names(selector *s, buffer *out, recut_error *err);

void selector_free(selector *s);

/* Whether a bad record must be found beforehand: to be set aside, or so that none of its items is given.
 * Otherwise the one walk fails on it. */
static inline bool bad_records_are_sought(const input *in) {
    return in->framing.recovers || in->framing.options->each.data != NULL;
}

static inline bool selector_needs_validation(const key_list *list, const input *in) {
    return list->may_fail && bad_records_are_sought(in);
}

/* Makes such a record bad. Its scratch is a selector. */
record_validator selector_validator(const key_list *list);
bool selector_accepts(const void *list, void *scratch, const batch *b, slice record, bad_stretch *bad);

/* Puts the place of a record before the text of a failure that it caused, and returns the failure's code. */
recut_status fail_at_record(const batch *b, size_t index, recut_error *err);

#endif
