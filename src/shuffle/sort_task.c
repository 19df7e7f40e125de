#include "shuffle/sort_task.h"

enum { SHORTEST_PAIR = 4, PREFETCH_AHEAD = 8 };

static pair_amount amount_in(const stripe *s, bucket_range range) {
    pair_amount first = s->starts[range.first];
    pair_amount end = s->starts[range.end];
    return (pair_amount){end.length - first.length, end.count - first.count};
}

static size_t weight_of(const buckets *b, size_t bucket) {
    size_t weight = 0;
    for (size_t i = 0; i < b->stripe_count; i++) {
        pair_amount amount = amount_in(&b->stripes[i], (bucket_range){bucket, bucket + 1});
        weight += amount.length + (size_t)amount.count * PAIR_SORTING_BYTES;
    }
    return weight;
}

/* The splitter's own pairs go with the bucket below it, unless they are many. */
static void take_buckets(sort_task_iterator *walk, size_t bucket, size_t end, sort_task *next) {
    const buckets *b = walk->buckets;
    bool with_splitter = bucket + 1 < end && weight_of(b, bucket + 1) <= b->bucket_weight / 8;
    next->buckets = (bucket_range){bucket, bucket + 1 + with_splitter};
    for (size_t i = 0; i < b->stripe_count; i++) {
        next->count += amount_in(&b->stripes[i], next->buckets).count;
    }
    walk->done += 1 + (size_t)with_splitter;
}

static recut_status copy_notes(const buckets *b, const uint32_t *notes, size_t count, sort_task *p,
                               recut_error *err) {
    return b->keeps_places ? buffer_append(&p->segments, notes, count * sizeof *notes, err) : RECUT_OK;
}

/* Copies whole pairs, about WANTED bytes of them, from the walk's stripe. Only a pair's header tells where it
 * ends, so they are copied first and counted afterwards. */
static recut_status take_from_stripe(sort_task_iterator *walk, size_t wanted, sort_task *p,
                                     recut_error *err) {
    const stripe *s = &walk->buckets->stripes[walk->stripe];
    pair_amount start = s->starts[p->buckets.first];
    size_t from = (size_t)start.length + walk->taken.length;
    size_t left = s->starts[p->buckets.end].length - from;
    size_t copied = min_size(left, wanted + PAIR_LONGEST_HEADER);
    size_t base = p->pairs.length;
    TRY(stripe_read(s, from, copied, &p->pairs, err));
    size_t length = 0;
    size_t count = 0;
    for (; length < min_size(left, wanted); count++) {
        length = (size_t)(pair_end(pair_read(p->pairs.data + base + length)) - p->pairs.data) - base;
    }
    TRY(length > copied ? stripe_take(s, from + copied, length - copied, &p->pairs, err) : RECUT_OK);
    TRY(copy_notes(walk->buckets, s->notes + start.count + walk->taken.count, count, p, err));
    p->pairs.length = base + length;
    p->count += count;
    walk->taken = (pair_amount){walk->taken.length + (uint32_t)length, walk->taken.count + (uint32_t)count};
    if (length == left) {
        walk->stripe++;
        walk->taken = (pair_amount){0, 0};
    }
    return RECUT_OK;
}

static recut_status take_hot_pairs(sort_task_iterator *walk, size_t bucket, sort_task *next,
                                   recut_error *err) {
    const buckets *b = walk->buckets;
    size_t most = b->bucket_weight / 4;
    next->buckets = (bucket_range){bucket, bucket + 1};
    next->starts_key = walk->stripe == 0 && walk->taken.count == 0;
    while (next->pairs.length < most && walk->stripe < b->stripe_count) {
        TRY(take_from_stripe(walk, most - next->pairs.length, next, err));
    }
    if (walk->stripe == b->stripe_count) {
        walk->stripe = 0;
        walk->done++;
    }
    return RECUT_OK;
}

recut_status sort_task_next(sort_task_iterator *walk, sort_task *next, recut_error *err) {
    if (is_cancelled(walk->buckets->cancel)) {
        return FAIL_CANCELLED(err);
    }
    for (next->count = next->pairs.length = next->segments.length = 0; next->count == 0;) {
        if (walk->partition == walk->end_partition) {
            return RECUT_END;
        }
        bucket_range all = splitters_buckets_of(&walk->buckets->splitters, walk->partition);
        next->partition = walk->partition;
        next->is_hot = walk->done % 2 == 1;
        if (next->is_hot) {
            TRY(take_hot_pairs(walk, all.first + walk->done, next, err));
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

static recut_status copy_buckets(const buckets *b, sort_task *p, recut_error *err) {
    for (const stripe *s = b->stripes; s < b->stripes + b->stripe_count; s++) {
        pair_amount start = s->starts[p->buckets.first];
        pair_amount amount = amount_in(s, p->buckets);
        if (amount.count > 0) {
            TRY(stripe_read(s, start.length, amount.length, &p->pairs, err));
            TRY(copy_notes(b, s->notes + start.count, amount.count, p, err));
        }
    }
    return RECUT_OK;
}

static recut_status make_entries(sort_task *p, recut_error *err) {
    TRY(ARRAY_RESERVE(p->entries, p->count, err));
    sort_entry *entries = p->entries.items;
    const uint8_t *at = p->pairs.data;
    for (size_t i = 0, count = p->count; i < count; i++) {
        entries[i] = (sort_entry){.starts_key = 0, .pair = at};
        at = pair_end(pair_read(at));
    }
    entries[0].starts_key = p->starts_key;
    return RECUT_OK;
}

/* Sorting loses a pair's index, but not its address. */
static uint32_t *segment_number_of(const sort_task *p, const sort_entry *entry) {
    return (uint32_t *)p->segments_by_offset.data + (entry->pair - p->pairs.data) / SHORTEST_PAIR;
}

static recut_status index_segments(sort_task *p, recut_error *err) {
    const sort_entry *entries = p->entries.items;
    size_t slots = (size_t)(entries[p->count - 1].pair - p->pairs.data) / SHORTEST_PAIR + 1;
    TRY(buffer_reserve(&p->segments_by_offset, slots * sizeof(uint32_t), err));
    for (size_t i = 0; i < p->count; i++) {
        *segment_number_of(p, &entries[i]) = ((const uint32_t *)p->segments.data)[i];
    }
    return RECUT_OK;
}

static void prefetch_pair(const uint8_t *at) {
    __builtin_prefetch(at);
    __builtin_prefetch(at + SHORT_COPY);
}

static recut_status fill_block(const buckets *b, block_format format, sort_task *p, recut_error *err) {
    const sort_entry *entries = p->entries.items;
    block_clear(&p->block);
    TRY(buffer_reserve(&p->block.text, p->pairs.length + (format.for_run ? p->count * LONGEST_PLACE : 0),
                       err));
    sorted_block out = p->block; /* a copy, which the stores cannot alias */
    pair ahead = pair_read(entries[0].pair);
    for (size_t i = 0, last = p->count - 1; i <= last; i++) {
        pair next = ahead;
        ahead = pair_read(entries[min_size(i + 1, last)].pair);
        prefetch_pair(entries[min_size(i + PREFETCH_AHEAD, last)].pair);
        shuffle_place place = {0, 0};
        if (format.for_run) {
            place = b->segments[*segment_number_of(p, &entries[i])].place;
        }
        block_add(&out, format, next, entries[i].starts_key != 0, place);
    }
    p->block = out;
    return RECUT_OK;
}

recut_status sort_task_run(const buckets *b, block_format format, sort_task *p, recut_error *err) {
    TRY(p->is_hot ? RECUT_OK : copy_buckets(b, p, err));
    TRY(make_entries(p, err));
    TRY(format.for_run ? index_segments(p, err) : RECUT_OK);
    if (!p->is_hot) {
        size_t depth = splitters_shared_length(&b->splitters, p->partition, p->buckets.first);
        TRY(radix_sort(p->entries.items, p->count, depth, &p->scratch, err));
    }
    TRY(fill_block(b, format, p, err));
    buffer_recycle(&p->pairs);
    return RECUT_OK;
}

void sort_task_free(void *unused, void *item) {
    (void)unused;
    sort_task *p = item;
    buffer_free(&p->pairs);
    buffer_free(&p->segments);
    buffer_free(&p->entries.bytes);
    buffer_free(&p->segments_by_offset);
    radix_scratch_free(&p->scratch);
    block_free(&p->block);
}
