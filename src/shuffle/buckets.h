/* The pairs of a store, moved into buckets that threads can sort apart from one another.
 *
 * The segments are divided, in input order, into stripes. The bytes of each stripe are rearranged by bucket,
 * running on from one segment into the next. Reading a bucket from one stripe after another then gives its
 * pairs in input order, in long runs: fetching pairs one by one from all over the store would miss the
 * caches, and the TLB, each time. */
#ifndef RECUT_SHUFFLE_BUCKETS_H
#define RECUT_SHUFFLE_BUCKETS_H

#include "shuffle/budget.h"
#include "shuffle/classify.h"

typedef struct {
    const listed_segment *segments;
    size_t segment_count;
    pair_amount *starts; /* of each bucket, and then their end */
    uint32_t *notes;     /* each pair's bucket; once moved, if places are kept, the number of its segment */
} stripe;

/* It borrows the store, which must not be added to. Starts as all zeros. */
typedef struct {
    const listed_segment *segments;
    const cancel_token *cancel;
    bool keeps_places;
    size_t bucket_weight;
    splitters splitters;
    size_t count;
    stripe *stripes;
    size_t stripe_count;
    pair_amount *directory; /* holds the stripes' starts */
} buckets;

/* The store is not empty. Whatever the outcome, it is then only fit to be emptied. */
recut_status buckets_distribute(const store *from, const shuffle_plan *plan, const budget *limits,
                                bool keeps_places, buckets *filled, recut_error *err);

/* Appends the bytes [FROM, FROM + LENGTH) of a stripe. */
recut_status stripe_read(const stripe *s, size_t from, size_t length, buffer *out, recut_error *err);

/* The same, for bytes that are never read again. A long pair's memory is freed as it is copied. */
recut_status stripe_take(const stripe *s, size_t from, size_t length, buffer *out, recut_error *err);

void buckets_free(buckets *b);

#endif
