/* The bounds of a page's values, and of a column chunk's. Readers skip rows by them, so a bound is left out
 * wherever some reader could take it wrongly. */
#ifndef RECUT_PARQUET_STATISTICS_H
#define RECUT_PARQUET_STATISTICS_H

#include "parquet/leaf.h"

/* A bound in the file is at most this long. */
enum { LONGEST_BOUND = 64 };

/* The start of a value, with a byte more than is written if it has one. Cutting keeps the order. */
typedef struct {
    uint8_t length;
    uint8_t bytes[LONGEST_BOUND + 1];
} bound;

/* All zeros is that of no values. */
typedef struct {
    uint64_t nulls, nans;
    bool has_bounds;
    bound least, greatest;
} statistics;

/* Adds plain VALUES, which lie in a buffer. */
void statistics_add(statistics *s, const parquet_leaf *leaf, slice values);

void statistics_merge(statistics *s, const parquet_leaf *leaf, const statistics *more);

void statistics_write(const statistics *s, const parquet_leaf *leaf, thrift_writer *t, uint8_t field_id);

#endif
