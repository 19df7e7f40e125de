/* The files that a table's leaves go to: one that keeps the nesting, or one for each related table. The
 * latter end their row groups after the same records, so together they take the memory of one file. */
#ifndef RECUT_PARQUET_FILE_SET_H
#define RECUT_PARQUET_FILE_SET_H

#include "parquet/file.h"
#include "sink/part_files.h"
#include "table/related.h"

/* All of it is borrowed. */
typedef struct {
    const data_type *table;
    const column_list *wanted; /* at least one, unless there are related tables */
    codec compression;         /* none, gzip or zstd */
    size_t threads;
    const char *tmp;
    sink *out; /* or NULL, and then these: */
    const related_tables *related;
    part_files *files; /* one for each of those */
} parquet_plan;

/* Starts as all zeros, and must not move. One thread uses it at a time. */
typedef struct {
    parquet_plan plan;
    parquet_schema schema; /* the leaves of each file in turn, with their paths in the plan's table */
    struct member_file *members;
    size_t count;
    temp_file spilled_footers;
} parquet_file_set;

/* Free SET even after a failure. */
recut_status parquet_file_set_open(parquet_file_set *set, const parquet_plan *plan, recut_error *err);

/* CHUNKS has one for each leaf, with all its pages encoded. ROWS are those of the plan's table. */
recut_status parquet_file_set_add_group(parquet_file_set *set, const column_chunk *chunks, size_t rows,
                                        recut_error *err);

/* Writes the footers. */
recut_status parquet_file_set_end(parquet_file_set *set, recut_error *err);

void parquet_file_set_free(parquet_file_set *set);

#endif
