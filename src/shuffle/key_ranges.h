/* Cuts one partition of the runs into ranges that threads can merge apart from one another. It merges the
 * runs' indexes, and makes a bound of an entry each time that enough bytes have gone by. A bound may lie
 * within a key, so a hot one is shared out too. */
#ifndef RECUT_SHUFFLE_KEY_RANGES_H
#define RECUT_SHUFFLE_KEY_RANGES_H

#include "shuffle/merge.h"

/* Starts as all zeros. */
typedef struct {
    size_t window;   /* how many ranges may be under way at once */
    merge_plan each; /* for their merges; a range's pairs nearly always fit in one block */

    size_t range_bytes, gap;
    merge *entries;
    merge_bound last;          /* that was given out */
    ARRAY_OF(uint64_t) passed; /* the offset of each run's latest entry */
    bool ended;
} key_ranges;

/* Shares the memory of WHOLE, a plan for all of R, among up to THREADS threads. False if two cannot have
 * enough. */
bool key_ranges_plan(key_ranges *k, const indexed_runs *r, const merge_plan *whole, size_t threads);

recut_status key_ranges_open(key_ranges *k, const indexed_runs *r, recut_error *err);

/* NEXT starts as all zeros, and is reused. Returns RECUT_OK, RECUT_END or a failure. A range may be empty. */
recut_status key_ranges_next(key_ranges *k, merge_range *next, recut_error *err);

void merge_range_free(merge_range *range);
void key_ranges_free(key_ranges *k);

#endif
