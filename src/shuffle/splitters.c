#include "shuffle/splitters.h"

#include "shuffle/radix.h"

#include <stdlib.h>

static const slice *keys_of(const splitters *s) {
    return s->keys.items;
}

static splitter_node *nodes_of(const splitters *s) {
    return s->nodes.items;
}

static size_t shared_by(slice a, slice b, size_t from) {
    return shared_length(a.data, b.data, from, min_size(a.length, b.length));
}

static int prefix_compare(const void *left, const void *right) {
    uint64_t a = ((const sort_entry *)left)->prefix;
    uint64_t b = ((const sort_entry *)right)->prefix;
    return (a > b) - (a < b);
}

/* Each has its partition as its prefix, and they are in that order. */
static recut_status collect_samples(const listed_segment *segments, size_t segment_count, buffer *samples,
                                    recut_error *err) {
    TRY(buffer_reserve(samples, 0, err));
    for (size_t g = 0; g < segment_count; g++) {
        for (size_t i = 0; i < segments[g].segment->sample_count; i++) {
            sort_entry sample = {.pair = segment_sample(segments[g].segment, i)};
            sample.prefix = pair_read(sample.pair).tag;
            TRY(buffer_append(samples, &sample, sizeof sample, err));
        }
    }
    qsort(samples->data, samples->length / sizeof(sort_entry), sizeof(sort_entry), prefix_compare);
    return RECUT_OK;
}

/* A sample stands for its share of a bucket, or for itself if it is heavier than that. */
static recut_status take_splitters(splitters *s, const sort_entry *sorted, size_t count, size_t bucket_weight,
                                   recut_error *err) {
    size_t weight = 0;
    bool taken = false;
    slice before = {NULL, 0};
    for (size_t i = 0; i < count; i++) {
        taken = taken && !sorted[i].starts_key;
        pair sample = pair_read(sorted[i].pair);
        weight += taken ? 0 : max_size(pair_weight(sample), bucket_weight / SAMPLES_PER_BUCKET + 1);
        if (weight >= bucket_weight) {
            slice key = pair_key(sample);
            TRY(ARRAY_APPEND(s->keys, &key, err));
            uint32_t shared = (uint32_t)shared_by(before, key, 0);
            TRY(ARRAY_APPEND(s->shared, &shared, err));
            before = key;
            weight = 0;
            taken = true;
        }
    }
    return RECUT_OK;
}

static recut_status add_node(splitters *s, size_t first, size_t end, size_t depth, recut_error *err) {
    splitter_node node = {.first = (uint32_t)first, .count = (uint32_t)(end - first)};
    if (first < end) {
        node.prefix = keys_of(s)[first].data;
        node.depth = (uint32_t)shared_by(keys_of(s)[first], keys_of(s)[end - 1], depth);
    }
    return ARRAY_APPEND(s->nodes, &node, err);
}

static recut_status add_roots(splitters *s, buffer *samples, size_t partitions, size_t bucket_weight,
                              radix_scratch *scratch, recut_error *err) {
    sort_entry *next = (sort_entry *)samples->data;
    const sort_entry *end = next + samples->length / sizeof *next;
    for (size_t partition = 0; partition < partitions; partition++) {
        sort_entry *own = next;
        while (next < end && next->prefix == partition) {
            next++;
        }
        size_t first = ARRAY_COUNT(s->keys);
        TRY(radix_sort(own, (size_t)(next - own), 0, scratch, err));
        TRY(take_splitters(s, own, (size_t)(next - own), bucket_weight, err));
        TRY(add_node(s, first, ARRAY_COUNT(s->keys), 0, err));
    }
    return RECUT_OK;
}

static recut_status add_branch(splitters *s, uint64_t prefix, size_t first, recut_error *err) {
    splitter_branch branch = {prefix, (uint32_t)first, (uint32_t)(ARRAY_COUNT(s->nodes))};
    return ARRAY_APPEND(s->branches, &branch, err);
}

/* NODE has the latest branches. Its end mark fills the places that are left over. */
static recut_status add_tree(splitters *s, splitter_node *node, recut_error *err) {
    const splitter_branch *branches = s->branches.items + node->first_branch;
    size_t last = ARRAY_COUNT(s->branches) - node->first_branch - 1;
    node->levels = (uint32_t)(64 - __builtin_clzll(last));
    node->tree = (uint32_t)(ARRAY_COUNT(s->trees));
    TRY(buffer_append(&s->trees.bytes, &(uint64_t){0}, sizeof(uint64_t), err));
    size_t leaves = (size_t)1 << node->levels;
    for (size_t stride = leaves; stride > 1; stride /= 2) {
        for (size_t i = stride / 2 - 1; i < leaves; i += stride) {
            TRY(buffer_append(&s->trees.bytes, &branches[min_size(i, last)].prefix, sizeof(uint64_t), err));
        }
    }
    return RECUT_OK;
}

/* Appends the node's branches, and the nodes under them, which get theirs in turn. */
static recut_status branch_out(splitters *s, size_t index, recut_error *err) {
    splitter_node node = nodes_of(s)[index];
    size_t end = node.first + node.count;
    node.first_branch = (uint32_t)(ARRAY_COUNT(s->branches));
    for (size_t first = node.first, next; first < end; first = next) {
        uint64_t prefix = key_prefix(keys_of(s)[first], node.depth);
        for (next = first + 1; next < end && key_prefix(keys_of(s)[next], node.depth) == prefix;) {
            next++;
        }
        TRY(add_branch(s, prefix, first, err));
        if (!prefix_is_last(prefix)) {
            TRY(add_node(s, first, next, node.depth + PREFIX_BYTES, err));
        }
    }
    TRY(add_branch(s, UINT64_MAX, end, err));
    TRY(add_tree(s, &node, err));
    nodes_of(s)[index] = node;
    return RECUT_OK;
}

recut_status splitters_choose(const listed_segment *segments, size_t segment_count, size_t partitions,
                              size_t bucket_weight, splitters *chosen, recut_error *err) {
    buffer samples = {0};
    radix_scratch scratch = {0};
    recut_status status = collect_samples(segments, segment_count, &samples, err);
    if (status == RECUT_OK) {
        status = add_roots(chosen, &samples, partitions, bucket_weight, &scratch, err);
    }
    buffer_free(&samples);
    radix_scratch_free(&scratch);
    for (size_t i = 0; status == RECUT_OK && i < ARRAY_COUNT(chosen->nodes); i++) {
        status = nodes_of(chosen)[i].count > 0 ? branch_out(chosen, i, err) : RECUT_OK;
    }
    return status;
}

void splitters_free(splitters *s) {
    buffer_free(&s->keys.bytes);
    buffer_free(&s->shared.bytes);
    buffer_free(&s->nodes.bytes);
    buffer_free(&s->trees.bytes);
    buffer_free(&s->branches.bytes);
}

bucket_range splitters_buckets_of(const splitters *s, size_t partition) {
    const splitter_node *root = &nodes_of(s)[partition];
    size_t first = partition + 2 * (size_t)root->first;
    return (bucket_range){first, first + 2 * (size_t)root->count + 1};
}

size_t splitters_shared_length(const splitters *s, size_t partition, size_t bucket) {
    const splitter_node *root = &nodes_of(s)[partition];
    size_t above = (bucket - partition) / 2;
    return above < root->first + root->count ? s->shared.items[above] : 0;
}
