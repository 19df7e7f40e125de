/* Some rows of a column, and what lies within them further down. */
#ifndef RECUT_TABLE_ROW_RANGE_H
#define RECUT_TABLE_ROW_RANGE_H

#include "table/column.h"

/* The rows past the column's length are nulls. */
typedef struct {
    const column *column;
    size_t from, to;
} row_range;

/* The child that leads to a column at each level, from the table down. */
typedef ARRAY_OF(uint32_t) column_path;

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

/* The same at the end of PATH, or SHORT_BY levels above that. */
static inline row_range range_along(row_range r, const column_path *path, size_t short_by) {
    for (size_t i = 0; i + short_by < ARRAY_COUNT(*path); i++) {
        r = range_below(r, path->items[i]);
    }
    return r;
}

#endif
