#include "shuffle/buckets.h"

#include "base/os.h"
#include "base/pipeline.h"

#include <stdlib.h>

enum { STRIPES_PER_THREAD = 32 };

/* With the longest pair on top, a stripe's weight still fits in 32 bits. */
#define HEAVIEST_STRIPE (256 * MIB)

static size_t directory_row(const buckets *b) {
    return 2 * b->count + 1;
}

static size_t choose_stripe_count(const buckets *b, size_t weight, const budget *limits) {
    size_t affordable = limits->directory / (directory_row(b) * sizeof(uint32_t));
    size_t useful = min_size(limits->threads * STRIPES_PER_THREAD, weight / limits->bucket_weight);
    return max_size(min_size(useful, affordable), weight / HEAVIEST_STRIPE + 1);
}

static recut_status lay_stripes(buckets *b, store_tables tables, const budget *limits, recut_error *err) {
    const segment *const *next = tables.segments;
    const segment *const *end = next + b->store->segment_count;
    size_t total = b->store->used + b->store->pair_count * PAIR_SORTING_BYTES;
    size_t most = choose_stripe_count(b, total, limits);
    b->stripes = os_calloc(most, sizeof(stripe));
    b->directory = os_calloc(most * directory_row(b), sizeof(uint32_t));
    if (b->stripes == NULL || b->directory == NULL) {
        return FAIL_MEMORY(err);
    }
    while (next < end) {
        uint32_t *row = b->directory + b->stripe_count * directory_row(b);
        stripe s = {.segments = next, .refs = tables.refs, .weights = row, .starts = row + b->count};
        for (size_t weight = 0; next < end && weight <= total / most; next++) {
            weight += segment_weight(*next);
            s.segment_count++;
            s.pair_count += (*next)->count;
        }
        tables.refs += s.pair_count;
        b->stripes[b->stripe_count++] = s;
    }
    return RECUT_OK;
}

/* A counting sort. While it runs, starts[b + 1] is where the next pair of bucket b goes. */
static void group_by_bucket(const buckets *b, const stripe *s, const classified_pair *pairs) {
    uint32_t *places = s->starts + 1;
    for (size_t i = 0; i < s->pair_count; i++) {
        places[pairs[i].bucket]++;
    }
    for (uint32_t bucket = 0, place = 0; bucket < b->count; bucket++) {
        uint32_t count = places[bucket];
        places[bucket] = place;
        place += count;
    }
    pair_ref *refs = s->refs;
    const store from = *b->store;
    for (size_t i = 0; i < s->segment_count; i++) {
        const segment *g = s->segments[i];
        for (const classified_pair *end = pairs + g->count; pairs < end; pairs++) {
            refs[places[pairs->bucket]++] = store_ref(&from, g, pairs->offset);
        }
    }
}

static recut_status deal_stripe(void *context, size_t index, recut_error *err) {
    const buckets *b = context;
    const stripe *s = &b->stripes[index];
    if (watch_cancelled(b->watch)) {
        return FAIL_CANCELLED(err);
    }
    classified_pair *pairs = os_malloc(s->pair_count * sizeof *pairs);
    if (pairs == NULL) {
        return FAIL_MEMORY(err);
    }
    for (size_t i = 0, done = 0; i < s->segment_count; done += s->segments[i++]->count) {
        splitters_classify(&b->splitters, s->segments[i], pairs + done, s->weights);
    }
    group_by_bucket(b, s, pairs);
    free(pairs);
    return RECUT_OK;
}

recut_status buckets_deal(const store *from, const shuffle_plan *plan, const budget *limits, buckets *dealt,
                          recut_error *err) {
    *dealt = (buckets){.store = from, .watch = plan->watch, .bucket_weight = limits->bucket_weight};
    store_tables tables = store_make_tables(from);
    TRY(splitters_choose(from, tables.segments, plan->partitions, limits->bucket_weight, &dealt->splitters,
                         err));
    dealt->count = splitters_buckets_of(&dealt->splitters, plan->partitions - 1).end;
    TRY(lay_stripes(dealt, tables, limits, err));
    return parallel_each(limits->threads, dealt->stripe_count, deal_stripe, dealt, err);
}

void buckets_free(buckets *b) {
    splitters_free(&b->splitters);
    free(b->stripes);
    free(b->directory);
    *b = (buckets){0};
}
