/* Adds a table's rows to the page of one leaf: the levels that keep their nesting, and the plain values. */
#ifndef RECUT_PARQUET_FLATTEN_H
#define RECUT_PARQUET_FLATTEN_H

#include "parquet/page.h"
#include "parquet/weight.h"

/* Below a null, every row of a column must be null too. SPARE is one thread's working memory. */
recut_status flatten_rows(const parquet_leaf *leaf, row_range rows, page_content *to, buffer *spare,
                          recut_error *err);

/* The same for a leaf that is numbered. *COUNT is that of the rows that its numbers have been through. */
recut_status flatten_numbers(const parquet_leaf *leaf, row_range rows, uint64_t *count, page_content *to,
                             recut_error *err);

#endif
