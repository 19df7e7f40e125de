/* Finds the keys of a list that start with $/. */
#ifndef RECUT_RECORD_ROOT_KEYS_H
#define RECUT_RECORD_ROOT_KEYS_H

#include "record/matches.h"
#include "record/record_text.h"

/* One thread's working memory. Starts as all zeros. */
typedef struct {
    path_walk walk;
    record_decoder decoder;
    field_list values;          /* by key */
    ARRAY_OF(match_room) rooms; /* likewise */
    buffer scratch;
    /* The root that the values are of, by its address and its offset in the file; or NULL. Clear it for each
     * new file. */
    const uint8_t *root;
    uint64_t offset;
    size_t holder_hint;
} root_keys;

/* RECORD is one of B's. Sets those of FOUND, which has a field for each of LIST's keys. They last until the
 * next call. It fails as selector_find does. */
recut_status root_keys_find(root_keys *r, const key_list *list, const batch *b, slice record, field *found,
                            recut_error *err);

void root_keys_free(root_keys *r);

#endif
