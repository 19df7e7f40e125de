/* Writes a table's rows as a Parquet file. Its bytes depend only on the types, the rows and the codec. */
#ifndef RECUT_PARQUET_WRITER_H
#define RECUT_PARQUET_WRITER_H

#include "sink/sink.h"
#include "table/column.h"

/* The writer borrows all of it. */
typedef struct {
    const data_type *table;
    const column_list *wanted; /* at least one */
    codec compression;         /* none, gzip or zstd */
    size_t threads;
    const char *tmp;
    sink *out;
} parquet_plan;

/* One thread at a time uses it. Within a stage of the worker pool, that pool's threads do the work while the
 * caller goes on. After a failure it can only be closed. */
typedef struct parquet_writer parquet_writer;

/* Close *OPENED even after a failure. */
recut_status parquet_writer_open(const parquet_plan *plan, parquet_writer **opened, recut_error *err);

/* Takes the first ROWS of TABLE, which has no more. Its buffers may be exchanged for others, and the caller
 * then empties it. */
recut_status parquet_writer_take(parquet_writer *w, column *table, size_t rows, recut_error *err);

/* Writes the rest and the footer, and leaves the sink for the caller to commit. */
recut_status parquet_writer_finish(parquet_writer *w, recut_error *err);

/* Accepts NULL. */
void parquet_writer_close(parquet_writer *w);

#endif
