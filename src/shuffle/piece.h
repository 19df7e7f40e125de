/* Buckets made into blocks. A walk hands out pieces in order, cheaply; any thread then does a piece's work.
 */
#ifndef RECUT_SHUFFLE_PIECE_H
#define RECUT_SHUFFLE_PIECE_H

#include "shuffle/block.h"
#include "shuffle/buckets.h"
#include "shuffle/radix.h"

/* A place in one bucket. */
typedef struct {
    size_t stripe, index;
} bucket_place;

/* Starts as zeros but for the first three members. */
typedef struct {
    const buckets *buckets;
    size_t partition, end_partition;
    size_t done;     /* buckets of this partition */
    bucket_place at; /* in the bucket of a hot key */
} piece_walk;

/* Either buckets to be sorted, or part of a hot key's. It starts as all zeros, and is reused. */
typedef struct {
    size_t partition;
    bucket_range buckets;
    bool is_hot, starts_key;
    bucket_place from; /* if it is hot */
    size_t count;
    buffer entries;
    radix_scratch scratch;
    sorted_block block;
} piece;

/* Returns RECUT_OK, RECUT_END or RECUT_CANCELLED. A piece is never empty. */
recut_status piece_next(piece_walk *walk, piece *next, recut_error *err);

/* Fills the piece's block. */
recut_status piece_sort(const buckets *b, block_format format, piece *p, recut_error *err);

/* As a pipeline's free_item. */
void piece_free(void *unused, void *item);

#endif
