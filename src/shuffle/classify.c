/* Pairs go down the trie in batches, one short loop after another. No loop branches on what a search finds,
 * so the searches overlap although each of their steps waits for the one before. */
#include "shuffle/classify.h"

enum { BATCH_KEYS = 128, ABREAST = 4 };

typedef struct {
    slice keys[BATCH_KEYS];
    const splitter_node *nodes[BATCH_KEYS];
    uint32_t known[BATCH_KEYS]; /* bytes that the key is known to share with its node */
    uint64_t prefixes[BATCH_KEYS];
    uint32_t
        ranks[BATCH_KEYS]; /* twice the index of the first splitter not below the key; one more if equal */
    uint32_t branches[BATCH_KEYS];
    uint32_t searching[BATCH_KEYS]; /* which keys */
    size_t count;
} key_batch;

/* Ranks the keys that lack their node's shared bytes, and finds the prefixes of the others. */
static void enter_nodes(key_batch *f) {
    size_t kept = 0;
    for (size_t turn = 0, count = f->count; turn < count; turn++) {
        uint32_t i = f->searching[turn];
        slice key = f->keys[i];
        const splitter_node *node = f->nodes[i];
        size_t limit = min_size(node->depth, key.length);
        size_t shared = shared_length(key.data, node->prefix, f->known[i], limit);
        if (shared < node->depth || node->count == 0) {
            bool above = shared < limit && key.data[shared] > node->prefix[shared];
            f->ranks[i] = 2 * (node->first + above * node->count);
        } else {
            f->prefixes[i] = key_prefix(key, node->depth);
            f->searching[kept++] = i;
        }
    }
    f->count = kept;
}

/* Goes on from AT, with LEVELS still below it, to the first branch whose prefix is not below PREFIX. */
static inline uint32_t finish_search(const uint64_t *tree, const splitter_node *node, uint64_t prefix,
                                     size_t at, uint32_t levels) {
    for (; levels > 0; levels--) {
        at += at + (tree[at] < prefix);
    }
    return node->first_branch + (uint32_t)at - ((uint32_t)1 << node->levels);
}

/* Keys go abreast for as many levels as all their trees have. */
static void search_trees(const splitters *s, key_batch *f) {
    for (size_t turn = 0; turn < f->count; turn += ABREAST) {
        uint32_t which[ABREAST];
        const uint64_t *trees[ABREAST];
        uint64_t prefixes[ABREAST];
        size_t at[ABREAST];
        uint32_t levels = UINT32_MAX;
        for (size_t k = 0; k < ABREAST; k++) {
            which[k] = f->searching[min_size(turn + k, f->count - 1)];
            const splitter_node *node = f->nodes[which[k]];
            trees[k] = s->trees.items + node->tree;
            prefixes[k] = f->prefixes[which[k]];
            at[k] = 1;
            levels = node->levels < levels ? node->levels : levels;
        }
        for (uint32_t level = 0; level < levels; level++) {
            for (size_t k = 0; k < ABREAST; k++) {
                at[k] += at[k] + (trees[k][at[k]] < prefixes[k]);
            }
        }
#pragma GCC unroll 4
        for (size_t k = 0; k < ABREAST; k++) {
            const splitter_node *node = f->nodes[which[k]];
            f->branches[turn + k] = finish_search(trees[k], node, prefixes[k], at[k], node->levels - levels);
        }
    }
}

/* Keeps the keys that must go down to a further node. */
static void follow_branches(const splitters *s, key_batch *f) {
    const splitter_branch *branches = s->branches.items;
    uint8_t goes_on[BATCH_KEYS];
    size_t count = f->count;
    for (size_t turn = 0; turn < count; turn++) {
        uint32_t i = f->searching[turn];
        const splitter_branch *branch = &branches[f->branches[turn]];
        bool tied = branch->prefix == f->prefixes[i];
        goes_on[turn] = tied & !prefix_is_last(f->prefixes[i]);
        f->ranks[i] = 2 * branch->first + tied;
        f->known[i] = f->nodes[i]->depth + PREFIX_BYTES;
        f->nodes[i] = s->nodes.items + branch->node;
    }
    size_t kept = 0;
    for (size_t turn = 0; turn < count; turn++) {
        f->searching[kept] = f->searching[turn];
        kept += goes_on[turn];
    }
    f->count = kept;
}

void classify_segment(const splitters *s, const segment *g, uint32_t *buckets, pair_amount *amounts) {
    const splitter_node *roots = s->nodes.items;
    const uint8_t *at = segment_pairs(g);
    size_t usual_length = g->length / g->count;
    uint32_t lengths[BATCH_KEYS];
    key_batch f;
    for (size_t left = g->count, count; left > 0; left -= count, buckets += count) {
        f.count = count = min_size(left, BATCH_KEYS);
        for (uint32_t i = 0; i < count; i++) {
            pair p = pair_read(at);
            buckets[i] = p.tag;
            lengths[i] = (uint32_t)(pair_end(p) - at);
            f.keys[i] = pair_key(p);
            f.nodes[i] = &roots[p.tag];
            f.known[i] = 0;
            f.searching[i] = i;
            pair_prefetch_ahead(at, usual_length);
            at = pair_end(p);
        }
        while (f.count > 0) {
            enter_nodes(&f);
            search_trees(s, &f);
            follow_branches(s, &f);
        }
        for (size_t i = 0; i < count; i++) {
            pair_amount *amount = &amounts[buckets[i] += f.ranks[i]];
            *amount = (pair_amount){amount->length + lengths[i], amount->count + 1};
        }
    }
}
