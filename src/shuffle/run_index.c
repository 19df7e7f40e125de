#include "shuffle/run_index.h"

/* An entry's key is at most this fraction of the pairs since the entry before. */
enum { PAIR_BYTES_PER_KEY_BYTE = 32 };

/* A merge of the indexes must hold an entry of each. */
static size_t longest_key(const indexed_runs *r) {
    return r->gap / 2;
}

indexed_runs indexed_runs_for(const shuffle_plan *plan, size_t gap, size_t writers) {
    return (indexed_runs){
        .pairs = {.file = spill_file_in(plan->tmp, writers), .partitions = plan->partitions},
        .index = {.file = spill_file_in(plan->tmp, 1), .partitions = plan->partitions},
        .gap = gap};
}

static recut_status add_entry(buffer *index, slice key, shuffle_place place, uint64_t offset,
                              recut_error *err) {
    TRY(buffer_reserve(index, key.length + sizeof offset + BLOCK_MOST_OVERHEAD, err));
    uint8_t *at = pair_write_header(index->data + index->length, key.length, sizeof offset, 0);
    at = mempcpy(copy_exactly(at, key), &offset, sizeof offset);
    index->length = (size_t)(varint_write(varint_write(at, place.major), place.minor) - index->data);
    return RECUT_OK;
}

/* The offsets count from the block's start until it is written. */
recut_status indexed_runs_prepare(const indexed_runs *r, sorted_block *block, recut_error *err) {
    const uint8_t *text = block->text.data;
    pair before = {0};
    for (size_t at = 0, last_entry = 0, due = r->gap; r->gap > 0 && at < block->text.length;) {
        pair p;
        shuffle_place place;
        size_t next = (size_t)(run_pair_read(text + at, &p, &place) - text);
        if (at >= due) {
            size_t shared = shared_length(before.key, p.key, 0, min_size(before.key_length, p.key_length));
            bool is_same_key = shared == p.key_length;
            slice key = {p.key, shared + !is_same_key};
            if (key.length <= min_size(longest_key(r), (at - last_entry) / PAIR_BYTES_PER_KEY_BYTE)) {
                TRY(add_entry(&block->index, key, is_same_key ? place_rank(place) : (shuffle_place){0, 0}, at,
                              err));
                last_entry = at;
            }
            due = at + r->gap;
        }
        before = p;
        at = next;
    }
    return RECUT_OK;
}

static void move_entries(buffer *index, uint64_t by) {
    for (size_t at = 0; at < index->length;) {
        pair entry;
        shuffle_place place;
        at = (size_t)(run_pair_read(index->data + at, &entry, &place) - index->data);
        uint64_t offset = index_entry_offset(entry) + by;
        memcpy(index->data + (pair_value(entry).data - index->data), &offset, sizeof offset);
    }
}

recut_status indexed_runs_write(indexed_runs *r, size_t partition, sorted_block *block, recut_error *err) {
    if (block->index.length > 0) {
        move_entries(&block->index, runs_next_offset(&r->pairs));
        TRY(runs_write(&r->index, partition, &block->index, longest_key(r) + sizeof(uint64_t), err));
    }
    TRY(runs_write(&r->pairs, partition, &block->text, block->longest, err));
    block_clear(block);
    return RECUT_OK;
}

recut_status indexed_runs_end_run(indexed_runs *r, recut_error *err) {
    TRY(r->gap > 0 ? runs_end_run(&r->index, err) : RECUT_OK);
    return runs_end_run(&r->pairs, err);
}

void indexed_runs_free(indexed_runs *r) {
    runs_free(&r->pairs);
    runs_free(&r->index);
}
