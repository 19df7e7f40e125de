/* The weight of rows: about the bytes that they take in open pages. It depends on nothing but their values.
 * So pages and row groups, which are cut by it, fall in the same places however the rows arrive. */
#ifndef RECUT_PARQUET_WEIGHT_H
#define RECUT_PARQUET_WEIGHT_H

#include "parquet/leaf.h"

/* The rows that are not null. */
size_t range_value_count(row_range r);

/* ROWS are a table's, and are weighed in LEAF or, if that is NULL, in all of the SCHEMA. Returns the end of
 * the first row with which they weigh ROOM, or else their own. *WEIGHT is theirs up to there. */
size_t range_end_by_weight(const parquet_schema *schema, const parquet_leaf *leaf, row_range rows,
                           size_t room, size_t *weight);

#endif
