/* Sorted pairs on their way out, to a reader or to disk. */
#ifndef RECUT_SHUFFLE_BLOCK_H
#define RECUT_SHUFFLE_BLOCK_H

#include "base/varint.h"
#include "shuffle/pair.h"
#include "shuffle/shuffle.h"

/* As SHUFFLE_PAIRS, the text holds pairs: one that starts a key has the tag 1, and any other no key. */
typedef struct {
    shuffle_output output;
    bool for_run; /* instead: every pair whole, and after it its place, as two varints */
} block_format;

typedef struct {
    buffer text;
    shuffle_counts counts;
    uint64_t bytes; /* of keys and values, for progress */
    size_t longest; /* pair */
    buffer index;   /* for a run: see shuffle/run_index.h */
} sorted_block;

/* A pair takes no more room in a block than in the store, but for its place. */
enum { LONGEST_PLACE = 2 * LONGEST_VARINT, BLOCK_MOST_OVERHEAD = PAIR_LONGEST_HEADER + LONGEST_PLACE };

static inline void block_clear(sorted_block *b) {
    buffer_recycle(&b->text);
    b->index.length = 0;
    *b = (sorted_block){.text = b->text, .index = b->index};
}

static inline void block_free(sorted_block *b) {
    buffer_free(&b->text);
    buffer_free(&b->index);
}

/* Reads a pair in the format for runs, and returns where the next one starts. */
static inline const uint8_t *run_pair_read(const uint8_t *at, pair *p, shuffle_place *place) {
    *p = pair_read(at);
    return varint_read(varint_read(pair_end(*p), &place->major), &place->minor);
}

static inline uint8_t *block_write(uint8_t *out, block_format format, pair p, bool starts_key,
                                   shuffle_place place) {
    if (format.for_run) {
        out = copy_padded(pair_write_header(out, p.key_length, p.value_length, 0), p.key, pair_length(p));
        return varint_write(varint_write(out, place.major), place.minor);
    }
    bool with_key = format.output == SHUFFLE_LINES || (format.output == SHUFFLE_PAIRS && starts_key);
    size_t left_out = with_key ? 0 : p.key_length;
    if (format.output == SHUFFLE_PAIRS) {
        out = pair_write_header(out, p.key_length - left_out, p.value_length, starts_key);
    }
    return copy_padded(out, p.key + left_out, pair_length(p) - left_out);
}

/* The text has room. PLACE is needed only for a run. */
static inline void block_add(sorted_block *b, block_format format, pair p, bool starts_key,
                             shuffle_place place) {
    uint8_t *end = block_write(b->text.data + b->text.length, format, p, starts_key, place);
    b->text.length = (size_t)(end - b->text.data);
    b->counts.pairs++;
    b->counts.keys += starts_key;
    b->bytes += pair_length(p);
    b->longest = max_size(b->longest, pair_length(p));
}

#endif
