/* One partition of several runs, or a range of it, merged into blocks. */
#ifndef RECUT_SHUFFLE_MERGE_H
#define RECUT_SHUFFLE_MERGE_H

#include "shuffle/budget.h"
#include "shuffle/run_index.h"

typedef struct merge merge;

typedef struct {
    const runs *runs;
    size_t first, count; /* of the runs; at least one */
    size_t partition;
    size_t memory;
    size_t block_bytes;
    const cancel_token *cancel;
} merge_plan;

/* A point in the merged order: an entry of one run's index. All zeros is no bound. */
typedef struct {
    buffer key;
    shuffle_place rank;
    size_t run;                 /* among those of the plan */
    ARRAY_OF(uint64_t) offsets; /* in each run, one that only lower pairs precede, or 0; in RUN it is exact */
} merge_bound;

static inline bool merge_bound_is_set(const merge_bound *b) {
    return ARRAY_COUNT(b->offsets) > 0;
}

typedef struct {
    merge_bound from, to;
    size_t gap; /* about how far in a run the true bounds lie beyond the offsets */
} merge_range;

/* How many runs from FIRST on can be merged at once in MEMORY: two at the least, if there are two. */
size_t merge_width(const runs *r, size_t first, size_t memory, const budget *limits);

/* *OPENED is to be closed even if this fails. */
recut_status merge_open(const merge_plan *plan, merge **opened, recut_error *err);

/* Starts, or starts anew, on RANGE, which is borrowed, or on the whole partition if that is NULL. */
recut_status merge_start(merge *m, const merge_range *range, recut_error *err);

/* Returns RECUT_OK with a block of one pair or more, RECUT_END or a failure. */
recut_status merge_next(merge *m, block_format format, sorted_block *out, recut_error *err);

typedef struct {
    pair pair;
    shuffle_place place;
    size_t run; /* among those of the plan */
} merged_pair;

/* Instead of blocks: shows the next pair, which lasts until it is passed. False at the end. */
bool merge_peek(const merge *m, merged_pair *next);
recut_status merge_pass_pair(merge *m, recut_error *err);

/* Accepts NULL. */
void merge_close(merge *m);

#endif
