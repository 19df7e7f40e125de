/* How a shuffle divides its memory. */
#ifndef RECUT_SHUFFLE_BUDGET_H
#define RECUT_SHUFFLE_BUDGET_H

#include "shuffle/shuffle.h"

typedef struct {
    size_t threads, readers;
    size_t bucket_weight; /* what one thread sorts at a time; also the size of a block */
    size_t directory;     /* for the table of buckets; as much again is kept for moving pairs into them */
    size_t pairs;         /* for the store or, once that is spilled, for the buffers of merges */
    size_t segment;       /* a writer flushes at this length */
    size_t run_buffer;    /* the least that a merge gives each run */
    size_t index_gap;     /* the least between two entries of a run's index; 0 if runs have none */
} budget;

budget budget_for(const shuffle_plan *plan);

#endif
