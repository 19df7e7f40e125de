/* How a file's records are divided among mappers. */
#ifndef RECUT_JOB_SPLIT_BOUNDS_H
#define RECUT_JOB_SPLIT_BOUNDS_H

#include "reader/batch.h"

/* The records of one file that one mapper reads: from its first, those that start before END. */
typedef struct {
    uint64_t start, end;
    uint64_t number; /* of the map task, and of its part file if there are no reducers */
} split_bounds;

/* The split that holds OFFSET, when a file is cut every SIZE bytes. */
static inline split_bounds split_holding(uint64_t offset, uint64_t size, uint64_t number) {
    uint64_t start = offset - offset % size;
    return (split_bounds){start, start + size, number};
}

/* The index of the first record of B, from FROM on, that lies past the split; else B's count. The items of a
 * record stay together. */
static inline size_t split_end_in(split_bounds split, const batch *b, size_t from) {
    for (size_t to = b->count; from < to;) {
        size_t middle = from + (to - from) / 2;
        if (b->start.offset + batch_whole_record(b, middle).begin < split.end) {
            from = middle + 1;
        } else {
            to = middle;
        }
    }
    return from;
}

#endif
