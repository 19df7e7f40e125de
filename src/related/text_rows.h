/* The rows of a related table in the form `csv`, `excel` or `tsv`. */
#ifndef RECUT_RELATED_TEXT_ROWS_H
#define RECUT_RELATED_TEXT_ROWS_H

#include "record/form.h"
#include "simd/isa.h"
#include "table/related.h"

/* How many rows came before, in a table and in its parent. */
typedef struct {
    uint64_t own, parents;
} earlier_rows;

/* Appends the rows of T that lie within RECORDS. SOURCES has room for one range for each column of T. */
typedef recut_status write_related_rows_kernel(const form *f, const related_table *t, row_range records,
                                               earlier_rows earlier, row_range *sources, buffer *out,
                                               recut_error *err);
DECLARE_KERNEL(write_related_rows);

#endif
