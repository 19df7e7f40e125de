/* Keys, chosen from samples, that cut each partition into buckets of about one weight.
 *
 * A partition with N splitters has 2N + 1 buckets: the keys below its first splitter, those equal to it,
 * those between it and the second, and so on. A hot key thus has a bucket to itself, which needs no sorting.
 * Buckets are numbered through all the partitions, in order. */
#ifndef RECUT_SHUFFLE_SPLITTERS_H
#define RECUT_SHUFFLE_SPLITTERS_H

#include "shuffle/store.h"

enum { SAMPLES_PER_BUCKET = 16 };

/* The splitters of a partition form a trie. Those under one node share DEPTH bytes, and branch by their
 * prefixes there. Each node's last branch is an end mark, whose prefix is above all others. */
typedef struct {
    const uint8_t *prefix;
    uint32_t first, count; /* of the splitters; only a root may have none */
    uint32_t depth;
    uint32_t first_branch;
    uint32_t tree, levels; /* its prefixes as a full search tree: the root at 1, and under N, 2N and 2N + 1 */
} splitter_node;

typedef struct {
    uint64_t prefix;
    uint32_t first; /* of the splitters */
    uint32_t node;  /* unless the prefix is a last one */
} splitter_branch;

/* It borrows the keys from the store. Starts as all zeros. */
typedef struct {
    ARRAY_OF(slice) keys;      /* of slice */
    ARRAY_OF(uint32_t) shared; /* of uint32_t: what each key shares with the one before, in its partition */
    ARRAY_OF(splitter_node) nodes; /* the roots come first, by partition */
    ARRAY_OF(uint64_t) trees;
    ARRAY_OF(splitter_branch) branches;
} splitters;

recut_status splitters_choose(const listed_segment *segments, size_t segment_count, size_t partitions,
                              size_t bucket_weight, splitters *chosen, recut_error *err);

void splitters_free(splitters *s);

/* The buckets [FIRST, END). */
typedef struct {
    size_t first, end;
} bucket_range;

/* These two do not look at the keys, so the store may have changed. */
bucket_range splitters_buckets_of(const splitters *s, size_t partition);

/* How many bytes the keys in a bucket between splitters, and the splitter above it, are sure to share. */
size_t splitters_shared_length(const splitters *s, size_t partition, size_t bucket);

#endif
