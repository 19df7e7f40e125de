/* Buckets made into blocks. An iterator hands out tasks in order, cheaply; any thread then does a task's
 * work.
 */
#ifndef RECUT_SHUFFLE_SORT_TASK_H
#define RECUT_SHUFFLE_SORT_TASK_H

#include "shuffle/block.h"
#include "shuffle/buckets.h"
#include "shuffle/radix.h"

/* Starts as zeros but for the first three members. */
typedef struct {
    const buckets *buckets;
    size_t partition, end_partition;
    size_t done; /* buckets of this partition */
    /* In the bucket of a hot key: */
    size_t stripe;
    pair_amount taken; /* from that stripe */
} sort_task_iterator;

/* Either buckets to be sorted, or part of a hot key's. It starts as all zeros, and is reused. */
typedef struct {
    size_t partition;
    bucket_range buckets;
    bool is_hot, starts_key;
    size_t count;
    buffer pairs;    /* a copy, end to end */
    buffer segments; /* if places are kept: for each pair, its note */
    buffer segments_by_offset;
    ARRAY_OF(sort_entry) entries;
    radix_scratch scratch;
    sorted_block block;
} sort_task;

/* Returns RECUT_OK, RECUT_END or a failure. A task is never empty. */
recut_status sort_task_next(sort_task_iterator *walk, sort_task *next, recut_error *err);

/* Fills the task's block. */
recut_status sort_task_run(const buckets *b, block_format format, sort_task *p, recut_error *err);

/* As a pipeline's free_item. */
void sort_task_free(void *unused, void *item);

#endif
