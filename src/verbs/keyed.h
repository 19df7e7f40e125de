/* Reads records into a shuffle by their keys, and refuses a key that none of them has. */
#ifndef RECUT_VERBS_KEYED_H
#define RECUT_VERBS_KEYED_H

#include "reader/input_set.h"
#include "record/form.h"
#include "record/key.h"
#include "shuffle/shuffle.h"

/* What the work on one batch may use. The finder and the writer are begun, and the buffers empty. */
typedef struct {
    const record_key *key; /* NULL if there is none */
    key_finder finder;
    shuffle_writer writer;
    formatted_records formatted;
    buffer buffers[3];
} keyed_scratch;

typedef struct {
    const input_set *in;
    const char *key; /* or NULL */
    shuffle *into;
    void *context;
    /* As those of a consumer. COMMIT may be NULL. */
    recut_status (*work)(void *context, const batch *b, keyed_scratch *tools, recut_error *err);
    recut_status (*commit)(void *context, const batch *b, keyed_scratch *tools, recut_error *err);
} keyed_input;

/* A plan for one partition, with the memory that the reading leaves. */
shuffle_plan keyed_plan(const recut_options *options, shuffle_output output);

/* The shuffle is left for the caller to finish. */
recut_status keyed_read(const keyed_input *plan, recut_error *err);

/* Finishes S and passes its one partition's reader to STEP, until that returns RECUT_END or fails. */
recut_status keyed_drain(shuffle *s, recut_status (*step)(void *context, shuffle_reader *r, recut_error *err),
                         void *context, recut_error *err);

/* The key of a record that lacks one is empty. *HAS_KEY may be NULL. */
static inline recut_status keyed_find(keyed_scratch *tools, const batch *b, size_t index, slice *key,
                                      bool *has_key, recut_error *err) {
    recut_status status = key_find(tools->key, b, index, &tools->finder, key, err);
    if (has_key != NULL) {
        *has_key = status == RECUT_OK;
    }
    return status == RECUT_END ? RECUT_OK : status;
}

#endif
