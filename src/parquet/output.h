/* A Parquet file as the output that the options name, and as the receiver of a table's rows. */
#ifndef RECUT_PARQUET_OUTPUT_H
#define RECUT_PARQUET_OUTPUT_H

#include "parquet/writer.h"
#include "table/build.h"

/* NAME is "zstd", "gzip" or "none"; NULL is "zstd". */
recut_status parquet_choose_codec(const char *name, codec *chosen, recut_error *err);

/* Copies OPTIONS for the reading of a table, so that they leave its writer the memory that it needs. */
recut_status parquet_reading_options(const recut_options *options, recut_options **copy, recut_error *err);

/* Starts as all zeros, and must not move. */
typedef struct {
    recut_options *options; /* for reading the table */
    codec compression;
    sink *out;
    data_type table;
    column_list wanted;
    parquet_writer *writer; /* once the columns are known */
    bool is_written_to;
} parquet_output;

/* Heeds "output" and "compress". Close O even after a failure. */
recut_status parquet_output_open(parquet_output *o, const recut_options *options, recut_error *err);

/* It may begin again after it has taken rows only if the sink is staged. */
table_receiver parquet_output_receiver(parquet_output *o);

/* If STATUS is RECUT_OK, writes the rest and publishes the file. Returns the outcome. */
recut_status parquet_output_close(parquet_output *o, recut_status status, recut_error *err);

#endif
