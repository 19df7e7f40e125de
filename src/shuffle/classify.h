/* Finds the bucket of each pair. */
#ifndef RECUT_SHUFFLE_CLASSIFY_H
#define RECUT_SHUFFLE_CLASSIFY_H

#include "shuffle/splitters.h"

typedef struct {
    uint32_t length, count; /* of some pairs, headers included */
} pair_amount;

/* Writes one number to BUCKETS for each pair of G, and adds each pair to the amount of its bucket. */
void classify_segment(const splitters *s, const segment *g, uint32_t *buckets, pair_amount *amounts);

#endif
