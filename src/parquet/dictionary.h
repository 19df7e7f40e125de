/* The dictionary of a column chunk. It takes whole pages for as long as that pays, and then no more. */
#ifndef RECUT_PARQUET_DICTIONARY_H
#define RECUT_PARQUET_DICTIONARY_H

#include "base/bytes.h"

/* Starts as all zeros. */
typedef struct {
    buffer entries; /* plain */
    size_t count;
    bool is_closed;
    struct dictionary_slot *slots; /* a hash table, at most half full */
    size_t slot_count;
} dictionary;

/* VALUES holds COUNT plain values of WIDTH bytes, or byte arrays if that is 0. If it pays, they join D and
 * INDEXES gets a uint16_t for each. Otherwise D is closed with the entries that it had. */
recut_status dictionary_encode(dictionary *d, const buffer *values, size_t count, size_t width,
                               buffer *indexes, recut_error *err);

/* Leaves all zeros. */
void dictionary_free(dictionary *d);

#endif
