/* The pairs of a store, dealt into buckets that threads can sort apart from one another.
 *
 * The segments are divided, in input order, into stripes. Each stripe's references are grouped by bucket, so
 * that reading a bucket from one stripe after another gives its pairs in input order. */
#ifndef RECUT_SHUFFLE_BUCKETS_H
#define RECUT_SHUFFLE_BUCKETS_H

#include "shuffle/budget.h"
#include "shuffle/splitters.h"

typedef struct {
    const segment *const *segments;
    size_t segment_count, pair_count;
    pair_ref *refs;
    uint32_t *starts;  /* of each bucket in REFS, and then their end */
    uint32_t *weights; /* of each bucket */
} stripe;

/* It borrows the store, which must not change. Starts as all zeros. */
typedef struct {
    const store *store;
    const watch *watch;
    size_t bucket_weight;
    splitters splitters;
    size_t count;
    stripe *stripes;
    size_t stripe_count;
    uint32_t *directory; /* holds the stripes' starts and weights */
} buckets;

/* The store is not empty. */
recut_status buckets_deal(const store *from, const shuffle_plan *plan, const budget *limits, buckets *dealt,
                          recut_error *err);

void buckets_free(buckets *b);

#endif
