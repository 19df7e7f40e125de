/* Adds a table's rows to the page of one leaf: the levels that keep their nesting, and the plain values. */
#ifndef RECUT_PARQUET_FLATTEN_H
#define RECUT_PARQUET_FLATTEN_H

#include "parquet/page.h"
#include "parquet/row_range.h"

/* Below a null, every row of a column must be null too. SPARE is one thread's working memory. */
recut_status flatten_rows(const parquet_leaf *leaf, row_range rows, page_content *to, buffer *spare,
                          recut_error *err);

#endif
