#include "shuffle/key_ranges.h"

/* A range's merge reads into as much memory as the range usually takes, and its block may take twice that.
 * Each run's longest pair comes on top. The rest is for buffers that grow by halves. */
enum { MEMORY_PER_RANGE_BYTE = 5, MEMORY_PER_LONG_BYTE = 3 };

/* Blocks with the reader and on their way to it, and the merge of the indexes. */
enum { OTHER_SHARES = 2 };

/* A range's length, in gaps of the index for each run. One of them is read in vain. */
enum { BEST_GAPS = 16, FEWEST_GAPS = 2 };

bool key_ranges_plan(key_ranges *k, const indexed_runs *r, const merge_plan *whole, size_t threads) {
    size_t longest_pairs = 0;
    for (size_t i = 0; i < whole->count; i++) {
        longest_pairs += runs_at(&r->pairs, i)->longest;
    }
    size_t fixed = MEMORY_PER_LONG_BYTE * longest_pairs;
    size_t gaps = whole->count * r->gap;
    size_t shares = gaps > 0 ? whole->memory / (fixed + MEMORY_PER_RANGE_BYTE * (FEWEST_GAPS * gaps)) : 0;
    if (shares < 2 + OTHER_SHARES) {
        return false;
    }
    k->window = min_size(2 * threads, shares - OTHER_SHARES);
    size_t affordable = (whole->memory / (k->window + OTHER_SHARES) - fixed) / MEMORY_PER_RANGE_BYTE;
    k->range_bytes = min_size(affordable, max_size(whole->block_bytes, BEST_GAPS * gaps));
    k->gap = r->gap;
    k->each = *whole;
    k->each.memory = k->each.block_bytes = 2 * k->range_bytes;
    return true;
}

recut_status key_ranges_open(key_ranges *k, const indexed_runs *r, recut_error *err) {
    for (size_t i = 0; i < k->each.count; i++) {
        uint64_t bounds[2];
        TRY(runs_locate(&r->pairs, i, k->each.partition, bounds, err));
        TRY(ARRAY_APPEND(k->passed, &bounds[0], err));
    }
    merge_plan plan = k->each;
    plan.runs = &r->index;
    TRY(merge_open(&plan, &k->entries, err));
    return merge_start(k->entries, NULL, err);
}

static recut_status set_bound(merge_bound *b, slice key, shuffle_place rank, size_t run, slice offsets,
                              recut_error *err) {
    b->key.length = b->offsets.bytes.length = 0;
    b->rank = rank;
    b->run = run;
    TRY(buffer_append(&b->key, key.data, key.length, err));
    return buffer_append(&b->offsets.bytes, offsets.data, offsets.length, err);
}

static recut_status copy_last(const key_ranges *k, merge_bound *to, recut_error *err) {
    const merge_bound *b = &k->last;
    return set_bound(to, buffer_slice(&b->key), b->rank, b->run, buffer_slice(&b->offsets.bytes), err);
}

static recut_status find_bound(key_ranges *k, recut_error *err) {
    uint64_t length = 0;
    for (merged_pair entry; merge_peek(k->entries, &entry);) {
        uint64_t offset = index_entry_offset(entry.pair);
        length += offset - k->passed.items[entry.run];
        k->passed.items[entry.run] = offset;
        if (length >= k->range_bytes) {
            TRY(set_bound(&k->last, pair_key(entry.pair), entry.place, entry.run,
                          buffer_slice(&k->passed.bytes), err));
            return merge_pass_pair(k->entries, err);
        }
        TRY(merge_pass_pair(k->entries, err));
    }
    k->ended = true;
    k->last.offsets.bytes.length = 0;
    return RECUT_OK;
}

recut_status key_ranges_next(key_ranges *k, merge_range *next, recut_error *err) {
    if (k->ended) {
        return RECUT_END;
    }
    next->gap = k->gap;
    TRY(copy_last(k, &next->from, err));
    TRY(find_bound(k, err));
    return copy_last(k, &next->to, err);
}

static void free_bound(merge_bound *b) {
    buffer_free(&b->key);
    buffer_free(&b->offsets.bytes);
}

void merge_range_free(merge_range *range) {
    free_bound(&range->from);
    free_bound(&range->to);
}

void key_ranges_free(key_ranges *k) {
    merge_close(k->entries);
    free_bound(&k->last);
    buffer_free(&k->passed.bytes);
}
