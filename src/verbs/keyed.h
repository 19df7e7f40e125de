/* Reads records by their keys, and refuses a key that none of them has. */
#ifndef RECUT_VERBS_KEYED_H
#define RECUT_VERBS_KEYED_H

#include "reader/input_set.h"
#include "record/form.h"
#include "record/selector.h"
#include "shuffle/shuffle.h"

/* What the work on one batch may use. The selector and the writer are begun. */
typedef struct {
    selector keys; /* its list is NULL if there are no keys */
    key_census *census;
    buffer text, key;
    shuffle_writer writer;
} keyed_scratch;

typedef struct {
    const input_set *in;
    const char *keys; /* a list, or NULL */
    list_use use;
    shuffle *into; /* or NULL */
    void *context;
    /* As those of a consumer. COMMIT may be NULL. */
    recut_status (*work)(void *context, const batch *b, keyed_scratch *scratch, recut_error *err);
    recut_status (*commit)(void *context, const batch *b, keyed_scratch *scratch, recut_error *err);
    /* For a scratch of the verb's own, which starts with a keyed_scratch; else 0 and NULL. */
    size_t scratch_size;
    void (*free_scratch)(void *scratch);
    const consumer *serves; /* NULL, or the one to which WORK and COMMIT pass the batches on */
    bool joins_keys;        /* set by the reading: keyed_join gives encoded keys, not the text of one */
} keyed_input;

/* A plan for one partition, with the memory that the reading leaves. */
shuffle_plan keyed_plan(const recut_options *options, shuffle_output output);

/* The shuffle is left for the caller to finish. */
recut_status keyed_read(keyed_input *plan, recut_error *err);

/* Finishes S and passes its one partition's reader to STEP, until that returns RECUT_END or fails. */
recut_status keyed_drain(shuffle *s, recut_status (*step)(void *context, shuffle_reader *r, recut_error *err),
                         void *context, recut_error *err);

/* Leaves the record's keys in the selector. *HAS_ALL, unless it is NULL, says that none is missing or null.
 */
recut_status keyed_find(keyed_scratch *scratch, const batch *b, size_t index, bool *has_all,
                        recut_error *err);

/* The keys just found as one, which compares as they do in turn. It lasts until the next call. */
recut_status keyed_join(keyed_scratch *scratch, slice *key, recut_error *err);

/* Appends such a key with tabs between its parts, each of which APPEND_PART writes. */
recut_status keyed_append_parts(const keyed_input *plan, slice key,
                                recut_status (*append_part)(slice text, buffer *out, recut_error *err),
                                buffer *out, recut_error *err);

#endif
