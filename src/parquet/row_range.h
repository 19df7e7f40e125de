/* Some rows of a column, and their weight: about the bytes that they take in open pages. The weight of a row
 * depends on nothing but its values. So pages and row groups, which are cut by it, fall in the same places
 * however the rows arrive. */
#ifndef RECUT_PARQUET_ROW_RANGE_H
#define RECUT_PARQUET_ROW_RANGE_H

#include "parquet/leaf.h"
#include "table/column.h"

/* The rows past the column's length are nulls. */
typedef struct {
    const column *column;
    size_t from, to;
} row_range;

/* The end of those rows that the column has. */
static inline size_t range_filled_end(row_range r) {
    return max_size(r.from, min_size(r.to, r.column->length));
}

/* What lies within those rows, in one child. */
static inline row_range range_below(row_range r, size_t child) {
    const column *c = r.column;
    return kind_has_items(c->kind)
               ? (row_range){c->children, column_offset_at(c, r.from), column_offset_at(c, r.to)}
               : (row_range){&c->children[child], r.from, r.to};
}

/* The rows that are not null. */
size_t range_value_count(row_range r);

/* ROWS are a table's, and are weighed in LEAF or, if that is NULL, in all of the SCHEMA. Returns the end of
 * the first row with which they weigh ROOM, or else their own. *WEIGHT is theirs up to there. */
size_t range_end_by_weight(const parquet_schema *schema, const parquet_leaf *leaf, row_range rows,
                           size_t room, size_t *weight);

#endif
