/* Buckets made into blocks. A walk hands out pieces in order, cheaply; any thread then does a piece's work.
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
} piece_walk;

/* Either buckets to be sorted, or part of a hot key's. It starts as all zeros, and is reused. */
typedef struct {
    size_t partition;
    bucket_range buckets;
    bool is_hot, starts_key;
    size_t count;
    buffer pairs;    /* a copy, end to end */
    buffer segments; /* if places are kept: for each pair, its note */
    buffer entries, segments_by_offset;
    radix_scratch scratch;
    sorted_block block;
} piece;

/* Returns RECUT_OK, RECUT_END or a failure. A piece is never empty. */
recut_status piece_next(piece_walk *walk, piece *next, recut_error *err);

/* Fills the piece's block. */
recut_status piece_sort(const buckets *b, block_format format, piece *p, recut_error *err);

/* As a pipeline's free_item. */
void piece_free(void *unused, void *item);

#endif
