/* All the columns of a table of trees, for the forms that write fields. Values keep their text, and a struct
 * or a list is JSON. */
#ifndef RECUT_TABLE_TEXT_TABLE_H
#define RECUT_TABLE_TEXT_TABLE_H

#include "reader/input_set.h"
#include "table/schema.h"

/* Starts as zeros, and must not move. Threads may share one. */
typedef struct {
    row_source rows;
    table_config config;
    table_schema schema;
    column_list all;
} text_table;

/* Reads all of IN, whose framing it borrows. That and OPTIONS are as table_infer takes them. Close T even
 * after a failure. */
recut_status text_table_open(text_table *t, input_set *in, const recut_options *options, recut_error *err);

void text_table_close(text_table *t);

#endif
