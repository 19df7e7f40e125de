/* Sorted runs in one spill file. A run is its partitions, one after another, and then a table of the
 * offsets at which they start, and the last one ends. */
#ifndef RECUT_SHUFFLE_RUNS_H
#define RECUT_SHUFFLE_RUNS_H

#include "shuffle/spill_file.h"

typedef struct {
    uint64_t table; /* its offset */
    size_t longest; /* pair */
} stored_run;

/* Starts as zeros but for the file and the partitions. */
typedef struct {
    spill_file file;
    size_t partitions;
    ARRAY_OF(stored_run) list; /* oldest first */
    /* The run being written: */
    buffer table, unwritten;
    size_t longest;
} runs;

static inline size_t runs_count(const runs *r) {
    return ARRAY_COUNT(r->list);
}

static inline const stored_run *runs_at(const runs *r, size_t index) {
    return r->list.items + index;
}

/* Where the next pairs will lie. */
static inline uint64_t runs_next_offset(const runs *r) {
    return r->file.size + r->unwritten.length;
}

/* Adds PAIRS, in the format for runs, to the run being written, in which partitions only rise. They are taken
 * as by write_after_turn. None is longer than LONGEST. */
recut_status runs_write(runs *r, size_t partition, buffer *pairs, size_t longest, recut_error *err);
recut_status runs_end_run(runs *r, recut_error *err);

/* BOUNDS gets the offsets at which one partition of one run starts and ends. */
recut_status runs_locate(const runs *r, size_t index, size_t partition, uint64_t bounds[2], recut_error *err);

void runs_free(runs *r);

#endif
