/* Parquet's hybrid of run lengths and bit packing, for levels and the indexes into a dictionary. */
#ifndef RECUT_PARQUET_RLE_H
#define RECUT_PARQUET_RLE_H

#include "base/bytes.h"

/* The bits that hold every value up to MOST. It is at least 1. */
static inline unsigned bits_for(size_t most) {
    return 64 - (unsigned)__builtin_clzll(most | 1);
}

/* Each appends COUNT values that fit in BITS. */
recut_status rle_append_levels(const uint8_t *levels, size_t count, unsigned bits, buffer *out,
                               recut_error *err);
recut_status rle_append_indexes(const uint16_t *indexes, size_t count, unsigned bits, buffer *out,
                                recut_error *err);

/* Only packs flags of 0 or 1, as plain booleans are. */
recut_status append_packed_flags(const uint8_t *flags, size_t count, buffer *out, recut_error *err);

#endif
