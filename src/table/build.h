/* Drives the scan of a table on the pool, and gives its rows as Arrow batches. */
#ifndef RECUT_TABLE_BUILD_H
#define RECUT_TABLE_BUILD_H

#include "reader/input_set.h"
#include "table/arrow_export.h"
#include "table/schema.h"

/* Takes the batches in order, one call at a time. Whatever it leaves in *ROWS is released. */
typedef struct {
    recut_status (*take)(void *context, struct ArrowArray *rows, recut_error *err);
    void *context;
} arrow_receiver;

/* Reads all of IN, and finishes it. A failure comes after the rows before it. */
recut_status table_build(input_set *in, const table_schema *schema, const column_list *wanted,
                         arrow_receiver receiver, recut_error *err);

#endif
