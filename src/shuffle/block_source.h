/* The blocks of one partition of a finished shuffle, in order: sorted from buckets, or merged from runs. */
#ifndef RECUT_SHUFFLE_BLOCK_SOURCE_H
#define RECUT_SHUFFLE_BLOCK_SOURCE_H

#include "shuffle/key_ranges.h"
#include "shuffle/sort_task.h"
#include "shuffle/state.h"

/* It may exchange the block, or its text, for another. */
typedef struct {
    recut_status (*take)(void *context, sorted_block *block, recut_error *err);
    void *context;
} block_taker;

typedef struct {
    const shuffle *from;
    block_format format;
    size_t threads;
    bool works_ahead; /* several blocks are likely, and there are the threads and memory to make them at once
                       */
    sort_task_iterator walk; /* if the shuffle has no runs */
    merge_plan whole;        /* if it has */
    merge *merge;            /* of the whole, unless ranges are merged apart */
    key_ranges ranges;
    sort_task own; /* for block_source_next */
    block_taker to;
} block_source;

block_source block_source_of(const shuffle *from, size_t partition);

/* Makes every block on a pool, and gives them to TO in its last stage, which is ordered. */
recut_status block_source_run(block_source *s, block_taker to, recut_error *err);

/* Instead, makes one on this thread, and exchanges BLOCK for it. Returns RECUT_OK, RECUT_END or a failure. */
recut_status block_source_next(block_source *s, sorted_block *block, recut_error *err);

void block_source_free(block_source *s);

#endif
