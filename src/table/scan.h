/* The scan that turns a reading's batches into a table's wanted columns, and reports its bad records in
 * order. Its driver gives it the batches and takes the rows: table/build.h on a pool, and the jar for one
 * split. */
#ifndef RECUT_TABLE_SCAN_H
#define RECUT_TABLE_SCAN_H

#include "table/row_builder.h"

/* A driver takes the rows once their values take this much. */
#define TABLE_BATCH_BYTES (16 * MIB)

/* Starts as all zeros, and must not move. One thread uses it at a time. */
typedef struct {
    row_builder rows;
    read_config *reading;

    /* The reader reports a batch's bad records before it gives the batch. They wait here for their turn among
     * its misfits. */
    reject_handler rejects;
    ARRAY_OF(reject) waiting;
    buffer reasons;
    size_t reported, reported_reasons;
} table_scan;

/* It borrows READING, and stands before its handler of rejects until it is closed. Close S even after a
 * failure. */
recut_status table_scan_open(table_scan *s, read_config *reading, const table_plan *plan, recut_error *err);

/* Adds records of B from the place that AT has reached, until the rows are as many as a driver takes. */
static inline recut_status table_scan_add(table_scan *s, const batch *b, batch_progress *at,
                                          recut_error *err) {
    return row_builder_add(&s->rows, b, at, TABLE_BATCH_BYTES, err);
}

/* Once all of B is added: sets its bad records aside, or fails on the first. AT is then ready for another. */
recut_status table_scan_end_batch(table_scan *s, const batch *b, batch_progress *at, recut_error *err);

/* In place of that, for a batch that is not added. */
void table_scan_drop_rejects(table_scan *s);

/* Gives the warnings that are due after the last batch of IN. */
void table_scan_end_file(table_scan *s, const input *in);

void table_scan_close(table_scan *s);

#endif
