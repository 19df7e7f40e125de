/* Pairs go down the trie in flights. The binary searches of a flight advance in step and without branches,
 * so that none waits for its own last comparison. */
#include "shuffle/classify.h"

enum { FLIGHT = 64, ABREAST = 8 };

typedef struct {
    slice key;
    const splitter_node *node;
    size_t known;     /* bytes that the key is known to share with the node */
    uint32_t *bucket; /* holds the partition until the key's rank is added to it */
} probe;

typedef struct {
    probe probes[FLIGHT];
    size_t count;
    /* For each probe: its head, and the first and last of the branches where that may be. */
    uint64_t heads[FLIGHT];
    size_t firsts[FLIGHT], lasts[FLIGHT];
    size_t widest;
} flight;

/* Ends the probes whose keys lack their node's shared bytes, and sets up a search for the others. */
static void enter_nodes(const splitters *s, flight *f) {
    const slice *keys = (const slice *)s->keys.data;
    size_t kept = 0;
    size_t widest = 0;
    for (size_t i = 0, count = f->count; i < count; i++) {
        probe p = f->probes[i];
        splitter_node node = *p.node;
        if (node.count == 0) {
            *p.bucket += 2 * node.first;
            continue;
        }
        const uint8_t *prefix = keys[node.first].data;
        size_t shared = shared_length(p.key.data, prefix, p.known, min_size(node.depth, p.key.length));
        if (shared < node.depth) {
            bool above = shared < p.key.length && p.key.data[shared] > prefix[shared];
            *p.bucket += 2 * (node.first + above * node.count);
            continue;
        }
        f->heads[kept] = key_head(p.key, node.depth);
        f->firsts[kept] = node.first_branch;
        f->lasts[kept] = node.first_branch + node.branch_count - 1;
        f->probes[kept++] = p;
        widest = max_size(widest, node.branch_count);
    }
    f->count = kept;
    f->widest = widest;
}

/* Leaves in FIRSTS the first branch whose head is not below the probe's; the last one's never is. Slots past
 * the count hold what earlier searches left, or zeros, and either is safe to search. */
static void search_branches(const uint64_t *heads, flight *f) {
    size_t longest_step = ((size_t)1 << (63 - __builtin_clzll((f->widest - 1) | 1)));
    for (size_t from = 0; from < f->count; from += ABREAST) {
        size_t firsts[ABREAST];
        memcpy(firsts, f->firsts + from, sizeof firsts);
        for (size_t step = longest_step; step > 0; step /= 2) {
#pragma GCC unroll 8
            for (size_t i = 0; i < ABREAST; i++) {
                uint64_t tried = heads[min_size(firsts[i] + step - 1, f->lasts[from + i])];
                firsts[i] += step & (0 - (size_t)(tried < f->heads[from + i]));
            }
        }
        memcpy(f->firsts + from, firsts, sizeof firsts);
    }
}

/* A key's rank is twice the index of the first splitter that is not below it, and one more if it is equal.
 * Keeps the probes that must go down to a further node. */
static void follow_branches(const splitters *s, flight *f) {
    const uint64_t *heads = (const uint64_t *)s->heads.data;
    const splitter_branch *branches = (const splitter_branch *)s->branches.data;
    const splitter_node *nodes = (const splitter_node *)s->nodes.data;
    size_t kept = 0;
    for (size_t i = 0, count = f->count; i < count; i++) {
        probe p = f->probes[i];
        splitter_branch branch = branches[f->firsts[i]];
        uint32_t tied = heads[f->firsts[i]] == f->heads[i];
        uint32_t goes_on = tied & !head_is_last(f->heads[i]);
        *p.bucket += (2 * branch.first + tied) & (goes_on - 1);
        f->probes[kept] = (probe){p.key, &nodes[branch.node], p.node->depth + HEAD_BYTES, p.bucket};
        kept += goes_on;
    }
    f->count = kept;
}

void classify_segment(const splitters *s, const segment *g, uint32_t *buckets, pair_amount *amounts) {
    const splitter_node *roots = (const splitter_node *)s->nodes.data;
    const uint8_t *at = segment_pairs(g);
    uint32_t lengths[FLIGHT];
    flight f = {.count = 0};
    for (size_t left = g->count, count; left > 0; left -= count, buckets += count) {
        f.count = count = min_size(left, FLIGHT);
        for (size_t i = 0; i < count; i++) {
            pair p = pair_read(at);
            buckets[i] = p.tag;
            f.probes[i] = (probe){pair_key(p), &roots[p.tag], 0, &buckets[i]};
            lengths[i] = (uint32_t)(pair_end(p) - at);
            at = pair_end(p);
            __builtin_prefetch(at + PAIR_PREFETCH_BYTES);
        }
        while (f.count > 0) {
            enter_nodes(s, &f);
            search_branches((const uint64_t *)s->heads.data, &f);
            follow_branches(s, &f);
        }
        for (size_t i = 0; i < count; i++) {
            amounts[buckets[i]].length += lengths[i];
            amounts[buckets[i]].count++;
        }
    }
}
