/* The dictionary of a column chunk. It takes whole pages until it is full, and then no more. */
#ifndef RECUT_PARQUET_DICTIONARY_H
#define RECUT_PARQUET_DICTIONARY_H

#include "base/bytes.h"

/* Starts as all zeros. */
typedef struct {
    buffer entries; /* plain */
    size_t count;
    bool is_closed;
    size_t plain_bytes, value_count; /* of the pages that it has taken */
    struct dictionary_slot *slots;   /* a hash table, at most half full */
    size_t slot_count;
} dictionary;

/* VALUES holds COUNT plain values of WIDTH bytes, or byte arrays if that is 0. They join D, and INDEXES gets
 * a uint16_t for each. But if D would pass MOST_BYTES, or hardly a value repeats, it is closed with the
 * entries that it had. */
recut_status dictionary_encode(dictionary *d, const buffer *values, size_t count, size_t width,
                               size_t most_bytes, buffer *indexes, recut_error *err);

/* Whether the entries and the indexes take a quarter less than the plain values. */
bool dictionary_pays(const dictionary *d);

/* Leaves all zeros. */
void dictionary_free(dictionary *d);

#endif
