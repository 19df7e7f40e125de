/* The first and last rows of a file, kept as its batches pass: that is where a row of units, a total or a
 * trailer would be. What is kept does not depend on where batches end. */
#ifndef RECUT_READER_EDGES_ROWS_H
#define RECUT_READER_EDGES_ROWS_H

#include "reader/range.h"

enum { EDGE_ROWS = 32, LONGEST_EDGE_ROW = 64 * 1024 };

/* A record or a bad stretch that holds more than separators and blanks. */
typedef struct {
    buffer text;    /* empty if it is too long */
    uint64_t index; /* among all the records and bad stretches, from 0 */
    bool is_bad;
} edge_row;

/* Starts as all zeros. */
typedef struct edge_rows {
    edge_row first[EDGE_ROWS];
    edge_row last[EDGE_ROWS]; /* a ring of those after the first */
    uint64_t taken;
    uint64_t count;   /* records and bad stretches */
    uint64_t counted; /* up to the last that the option "footer" would count */
    uint64_t next_offset;
    bool has_omitted; /* rows between the first and the last */
    bool has_jumped;  /* over bytes, so the indexes of the last rows are too low */
} edge_rows;

/* Takes a file's accepted results in order, or from its start once more. Fails only for memory. */
recut_status edge_rows_take(edge_rows *e, const scan_result *accepted, recut_error *err);

static inline size_t edge_row_count(const edge_rows *e) {
    return min_size(e->taken, 2 * (size_t)EDGE_ROWS);
}

/* In the order of the file. */
const edge_row *edge_row_at(const edge_rows *e, size_t which);

void edge_rows_free(edge_rows *e);

#endif
