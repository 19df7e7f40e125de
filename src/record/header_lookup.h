/* Finds the columns of keys in a file's header. Each batch asks, so the last answer is kept. */
#ifndef RECUT_RECORD_HEADER_LOOKUP_H
#define RECUT_RECORD_HEADER_LOOKUP_H

#include "reader/batch.h"
#include "record/key.h"

#include <pthread.h>

#define NO_COLUMN SIZE_MAX

typedef struct {
    size_t column;  /* in this file, or NO_COLUMN */
    bool is_exact;  /* that has all the key's text as its name, so the key has no alias or suffix */
    bool is_repeat; /* the key names it as a table would, with a suffix such as _2 */
} key_column;

typedef ARRAY_OF(key_column) key_columns;

/* For one list of keys. Threads may share it. */
typedef struct {
    pthread_mutex_t lock; /* guards the rest */
    const input *input;   /* or NULL */
    size_t ordinal;
    buffer header;
    key_columns places;
    size_t comparisons; /* of a key with a name, so far */
} header_lookup;

recut_status header_lookup_open(header_lookup **opened, recut_error *err);

/* IN has a header. Replaces what PLACES held by one for each of the COUNT KEYS. */
recut_status header_lookup_run(header_lookup *lookup, const record_key *keys, size_t count, const input *in,
                               key_columns *places, recut_error *err);

/* Safe on NULL. */
void header_lookup_close(header_lookup *lookup);

#endif
