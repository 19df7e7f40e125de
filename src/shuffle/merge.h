/* One partition of several runs, merged into blocks. */
#ifndef RECUT_SHUFFLE_MERGE_H
#define RECUT_SHUFFLE_MERGE_H

#include "shuffle/budget.h"
#include "shuffle/runs.h"

typedef struct merge merge;

typedef struct {
    const runs *runs;
    size_t first, count; /* of the runs; at least one */
    size_t partition;
    size_t memory;
    size_t block_bytes;
    const cancel_token *cancel;
} merge_plan;

/* How many runs from FIRST on can be merged at once in MEMORY: two at the least, if there are two. */
size_t merge_width(const runs *r, size_t first, size_t memory, const budget *limits);

/* *OPENED is to be closed even if this fails. */
recut_status merge_open(const merge_plan *plan, merge **opened, recut_error *err);

/* Returns RECUT_OK with a block of one pair or more, RECUT_END or a failure. */
recut_status merge_next(merge *m, block_format format, sorted_block *out, recut_error *err);

/* Accepts NULL. */
void merge_close(merge *m);

#endif
