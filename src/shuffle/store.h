/* The pairs that are in memory: segments, one for each flush of a writer, laid end to end in one mapping. */
#ifndef RECUT_SHUFFLE_STORE_H
#define RECUT_SHUFFLE_STORE_H

#include "shuffle/pair.h"
#include "shuffle/shuffle.h"

/* Its pairs follow it, and then a uint32_t for each sample: the offset of a pair among them. */
typedef struct {
    shuffle_place place;
    size_t length, count, sample_count;
} segment;

/* Starts as zeros but for the limit. Its user locks it. */
typedef struct {
    size_t limit; /* on the segments and the tables that ordering them will need */
    uint8_t *bytes;
    size_t mapped, used;
    size_t pair_count, segment_count;
} store;

static inline const uint8_t *segment_pairs(const segment *g) {
    return (const uint8_t *)(g + 1);
}

static inline int place_compare(shuffle_place a, shuffle_place b) {
    if (a.major != b.major) {
        return a.major < b.major ? -1 : 1;
    }
    return (a.minor > b.minor) - (a.minor < b.minor);
}

/* An empty store has room for anything. */
bool store_has_room(const store *s, const shuffle_writer *w);

/* Sets room aside for what W holds. Filling it needs no lock. */
recut_status store_claim(store *s, const shuffle_writer *w, segment **claimed, recut_error *err);
void segment_fill(segment *g, const shuffle_writer *w);

const uint8_t *segment_sample(const segment *g, size_t index);

typedef struct {
    segment *segment;
    shuffle_place place; /* its own, at hand */
    size_t start;        /* the length of all the pairs before its own */
} listed_segment;

/* Both tables lie in the store, and last until it is added to or emptied. */
typedef struct {
    listed_segment *segments; /* in input order, and then one more START */
    uint32_t *notes;          /* room for a number about each pair */
} store_tables;

/* The store is not empty. */
store_tables store_make_tables(const store *s);

/* Keeps the memory, up to the limit. */
void store_empty(store *s);

void store_free(store *s);

#endif
