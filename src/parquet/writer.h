/* Writes a table's rows as Parquet. The bytes depend only on the types, the rows and the codec. */
#ifndef RECUT_PARQUET_WRITER_H
#define RECUT_PARQUET_WRITER_H

#include "parquet/file_set.h"

/* One thread at a time uses it. Within a stage of the worker pool, that pool's threads do the work while the
 * caller goes on. After a failure it can only be closed. */
typedef struct parquet_writer parquet_writer;

/* Close *OPENED even after a failure. */
recut_status parquet_writer_open(const parquet_plan *plan, parquet_writer **opened, recut_error *err);

/* Takes the first ROWS of TABLE, which has no more. Its buffers may be exchanged for others, and the caller
 * then empties it. */
recut_status parquet_writer_take(parquet_writer *w, column *table, size_t rows, recut_error *err);

/* Writes the rest and the footers, and leaves the caller to commit them. */
recut_status parquet_writer_finish(parquet_writer *w, recut_error *err);

/* Accepts NULL. */
void parquet_writer_close(parquet_writer *w);

#endif
