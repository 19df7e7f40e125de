/* A new directory of related tables, as the receiver of a nested table's rows. */
#ifndef RECUT_RELATED_OUTPUT_H
#define RECUT_RELATED_OUTPUT_H

#include "parquet/writer.h"
#include "related/text_writer.h"
#include "table/build.h"

/* Starts as all zeros, and must not move. */
typedef struct {
    recut_options *options; /* for reading the table */
    const struct file_form *form;
    codec compression;
    part_files files;
    data_type table;
    related_tables related;
    parquet_writer *parquet; /* one of these, once the columns are known */
    text_writer *text;
} related_output;

/* Heeds "output", "as" and "compress". Close O even after a failure. */
recut_status related_output_open(related_output *o, const recut_options *options, recut_error *err);

/* It takes all the columns of a table, and may begin again. */
table_receiver related_output_receiver(related_output *o);

/* If STATUS is RECUT_OK, publishes the directory. Returns the outcome. */
recut_status related_output_close(related_output *o, recut_status status, recut_error *err);

#endif
