#include "shuffle/piece.h"

enum { PREFETCH_AHEAD = 8, CACHE_LINE = 64 };

static size_t count_in(const stripe *s, bucket_range range) {
    return s->starts[range.end] - s->starts[range.first];
}

static size_t weight_of(const buckets *b, size_t bucket) {
    size_t weight = 0;
    for (size_t i = 0; i < b->stripe_count; i++) {
        weight += b->stripes[i].weights[bucket];
    }
    return weight;
}

/* The splitter's own pairs go with the bucket below it, unless they are many. */
static void take_buckets(piece_walk *walk, size_t bucket, size_t end, piece *next) {
    const buckets *b = walk->buckets;
    bool with_splitter = bucket + 1 < end && weight_of(b, bucket + 1) <= b->bucket_weight / 8;
    next->buckets = (bucket_range){bucket, bucket + 1 + with_splitter};
    for (size_t i = 0; i < b->stripe_count; i++) {
        next->count += count_in(&b->stripes[i], next->buckets);
    }
    walk->done += 1 + (size_t)with_splitter;
}

/* Takes about a bucket's weight, as if the key's pairs in each stripe were all of one size. */
static void take_hot_pairs(piece_walk *walk, size_t bucket, piece *next) {
    const buckets *b = walk->buckets;
    bucket_place *at = &walk->at;
    next->buckets = (bucket_range){bucket, bucket + 1};
    next->from = *at;
    next->starts_key = at->stripe == 0 && at->index == 0;
    for (size_t weight = 0; weight < b->bucket_weight && at->stripe < b->stripe_count;) {
        size_t count = count_in(&b->stripes[at->stripe], next->buckets);
        size_t each = count > 0 ? b->stripes[at->stripe].weights[bucket] / count : 1;
        size_t taken = min_size(count - at->index, (b->bucket_weight - weight) / each + 1);
        weight += taken * each;
        next->count += taken;
        at->index += taken;
        if (at->index == count) {
            *at = (bucket_place){at->stripe + 1, 0};
        }
    }
    if (at->stripe == b->stripe_count) {
        *at = (bucket_place){0, 0};
        walk->done++;
    }
}

recut_status piece_next(piece_walk *walk, piece *next, recut_error *err) {
    if (watch_cancelled(walk->buckets->watch)) {
        return FAIL_CANCELLED(err);
    }
    for (next->count = 0; next->count == 0;) {
        if (walk->partition == walk->end_partition) {
            return RECUT_END;
        }
        bucket_range all = splitters_buckets_of(&walk->buckets->splitters, walk->partition);
        next->partition = walk->partition;
        next->is_hot = walk->done % 2 == 1;
        if (next->is_hot) {
            take_hot_pairs(walk, all.first + walk->done, next);
        } else {
            take_buckets(walk, all.first + walk->done, all.end, next);
        }
        if (all.first + walk->done == all.end) {
            walk->partition++;
            walk->done = 0;
        }
    }
    return RECUT_OK;
}

static void gather_refs(const buckets *b, const piece *p, sort_entry *entries) {
    bucket_place at = p->is_hot ? p->from : (bucket_place){0, 0};
    for (size_t done = 0; done < p->count; at = (bucket_place){at.stripe + 1, 0}) {
        const stripe *s = &b->stripes[at.stripe];
        const pair_ref *refs = s->refs + s->starts[p->buckets.first] + at.index;
        size_t count = min_size(count_in(s, p->buckets) - at.index, p->count - done);
        for (size_t i = 0; i < count; i++) {
            entries[done++] = (sort_entry){.starts_key = 0, .ref = refs[i]};
        }
    }
}

/* A pair that is still to come is taken to be as long as the one in hand. */
static void prefetch_pair(const uint8_t *address, size_t length) {
    __builtin_prefetch(address);
    __builtin_prefetch(address + CACHE_LINE - 1);
    for (size_t at = CACHE_LINE; at < min_size(length, 8 * CACHE_LINE); at += CACHE_LINE) {
        __builtin_prefetch(address + at + CACHE_LINE - 1);
    }
}

static recut_status gather_pairs(const uint8_t *store_bytes, block_format format, const sort_entry *entries,
                                 size_t count, sorted_block *out, recut_error *err) {
    block_clear(out);
    for (size_t i = 0; i < count; i++) {
        pair p = pair_read(ref_address(store_bytes, entries[i].ref));
        if (i + PREFETCH_AHEAD < count) {
            prefetch_pair(ref_address(store_bytes, entries[i + PREFETCH_AHEAD].ref), pair_length(p));
        }
        shuffle_place place = format.for_run ? ref_place(store_bytes, entries[i].ref) : (shuffle_place){0, 0};
        TRY(block_add(out, format, p, entries[i].starts_key != 0, place, err));
    }
    return RECUT_OK;
}

recut_status piece_sort(const buckets *b, block_format format, piece *p, recut_error *err) {
    TRY(buffer_reserve(&p->entries, p->count * sizeof(sort_entry), err));
    sort_entry *entries = (sort_entry *)p->entries.data;
    gather_refs(b, p, entries);
    if (p->is_hot) {
        entries[0].starts_key = p->starts_key;
    } else {
        size_t depth = splitters_shared_length(&b->splitters, p->partition, p->buckets.first);
        TRY(radix_sort(b->store->bytes, entries, p->count, depth, &p->scratch, err));
    }
    return gather_pairs(b->store->bytes, format, entries, p->count, &p->block, err);
}

void piece_free(void *unused, void *item) {
    (void)unused;
    piece *p = item;
    buffer_free(&p->entries);
    radix_scratch_free(&p->scratch);
    buffer_free(&p->block.text);
}
