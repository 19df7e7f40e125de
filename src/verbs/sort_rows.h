/* sort, for a table. The rows are built in the order of the input, so misfits and "with" have their true
 * places. The shuffle then carries each row, packed, under its record's key. */
#ifndef RECUT_VERBS_SORT_ROWS_H
#define RECUT_VERBS_SORT_ROWS_H

#include "table/build.h"
#include "verbs/sort_key.h"

/* Starts as all zeros, and must not move. */
typedef struct {
    sort_order order;
    shuffle_plan plan;
    table_receiver to;
    shuffle *sorted; /* once the columns are known */
    shuffle_writer writer;
    buffer packed;
    data_type columns;
    column unpacked;

    /* Of the reading under way, and the batch that it is committing. */
    const consumer *use;
    const batch *batch;
    struct row_sort_scratch *scratch;
    size_t next_record, next_misfit;
} row_sort;

/* It borrows OPTIONS and REQUEST. TO, which has no end, gets the rows in order. Close S even after a failure.
 */
recut_status row_sort_open(row_sort *s, const recut_options *options, const sort_request *request,
                           table_receiver to, recut_error *err);

/* The table is read through both of these. TO gets its rows when the receiver is finished. */
record_chooser row_sort_chooser(row_sort *s);
table_receiver row_sort_receiver(row_sort *s);

void row_sort_close(row_sort *s);

#endif
