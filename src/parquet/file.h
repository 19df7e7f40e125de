/* The frame of a Parquet file: its magic number, its row groups in order, and the footer that lists them. */
#ifndef RECUT_PARQUET_FILE_H
#define RECUT_PARQUET_FILE_H

#include "base/temp_file.h"
#include "parquet/chunk.h"
#include "sink/sink.h"

typedef struct {
    uint64_t offset, length;
} spilled_stretch;

/* Starts as zeros but for the first five members. One thread uses it at a time. */
typedef struct {
    sink *out;
    const parquet_schema *schema;
    codec compression;

    /* What the footer will say of the groups grows with the file. So its start waits in SPILL, which other
     * files may share. */
    temp_file *spill;
    size_t most_held;
    ARRAY_OF(spilled_stretch) spilled;
    uint64_t spilled_bytes;
    buffer groups;

    uint64_t offset, rows;
    size_t group_count;
} parquet_file;

/* CHUNKS has one for each leaf, with all its pages encoded. */
recut_status parquet_file_add_group(parquet_file *f, const column_chunk *chunks, size_t rows,
                                    recut_error *err);

recut_status parquet_file_end(parquet_file *f, recut_error *err);

void parquet_file_free(parquet_file *f);

#endif
