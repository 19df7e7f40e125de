/* How a pair is laid out in memory and on disk, and how keys are compared. Pairs always lie in padded
 * memory, so their keys are read in whole words. */
#ifndef RECUT_SHUFFLE_PAIR_H
#define RECUT_SHUFFLE_PAIR_H

#include "base/bytes.h"
#include "base/platform/byte_order.h"

/* The value follows the key. The tag is the partition, except in blocks (shuffle/block.h). */
typedef struct {
    const uint8_t *key;
    uint32_t key_length, value_length, tag;
} pair;

/* A header is one word if all fits in it, else three:
 *   short  tag:7 value_length:12 key_length:12 0:1
 *   long   tag:31 1:1, key_length, value_length */
enum { PAIR_SHORT_LENGTHS = 1 << 12, PAIR_SHORT_TAGS = 1 << 7, PAIR_LONGEST_HEADER = 12 };

#define PAIR_MOST_BYTES (3 * GIB)

/* What a pair is taken to need while it is sorted, besides its bytes. */
enum { PAIR_SORTING_BYTES = 36 };

/* A walk from pair to pair waits for each header, and cannot know where those ahead lie. So each step asks
 * for about one pair's worth of the memory further on. */
static inline void pair_prefetch_ahead(const uint8_t *at, size_t usual_length) {
    enum { AHEAD = 4096, CACHE_LINE = 64, MOST = 1024 };
    for (size_t line = 0; line < min_size(usual_length, MOST); line += CACHE_LINE) {
        __builtin_prefetch(at + AHEAD + line);
    }
}

static inline pair pair_read(const uint8_t *at) {
    uint32_t words[3];
    memcpy(words, at, sizeof words[0]);
    if ((words[0] & 1) == 0) {
        return (pair){at + sizeof words[0], (words[0] >> 1) % PAIR_SHORT_LENGTHS,
                      (words[0] >> 13) % PAIR_SHORT_LENGTHS, words[0] >> 25};
    }
    memcpy(words, at, sizeof words);
    return (pair){at + sizeof words, words[1], words[2], words[0] >> 1};
}

/* Returns the place for the key. */
static inline uint8_t *pair_write_header(uint8_t *at, size_t key_length, size_t value_length, size_t tag) {
    if ((key_length | value_length) < PAIR_SHORT_LENGTHS && tag < PAIR_SHORT_TAGS) {
        uint32_t word = (uint32_t)(tag << 25 | value_length << 13 | key_length << 1);
        memcpy(at, &word, sizeof word);
        return at + sizeof word;
    }
    uint32_t words[3] = {(uint32_t)(tag << 1 | 1), (uint32_t)key_length, (uint32_t)value_length};
    memcpy(at, words, sizeof words);
    return at + sizeof words;
}

static inline size_t pair_length(pair p) {
    return (size_t)p.key_length + p.value_length;
}

static inline size_t pair_weight(pair p) {
    return pair_length(p) + PAIR_SORTING_BYTES;
}

static inline slice pair_key(pair p) {
    return (slice){p.key, p.key_length};
}

static inline slice pair_value(pair p) {
    return (slice){p.key + p.key_length, p.value_length};
}

static inline const uint8_t *pair_end(pair p) {
    return p.key + pair_length(p);
}

static inline uint8_t *copy_exactly(uint8_t *to, slice bytes) {
    return bytes.length > 0 ? mempcpy(to, bytes.data, bytes.length) : to;
}

enum { SHORT_COPY = 48 };

/* Both sides are padded. Short copies take one fixed size, so that they do not branch on their length. */
static inline uint8_t *copy_padded(uint8_t *to, const uint8_t *from, size_t length) {
    if (length <= SHORT_COPY) {
        memcpy(to, from, SHORT_COPY);
    } else {
        memcpy(to, from, length);
    }
    return to + length;
}

static inline uint64_t word_at(const uint8_t *at) {
    uint64_t word;
    memcpy(&word, at, sizeof word);
    return big_endian64(word);
}

/* The first place in [FROM, LIMIT) where A and B differ, else LIMIT. */
static inline size_t shared_length(const uint8_t *a, const uint8_t *b, size_t from, size_t limit) {
    for (; from < limit; from += sizeof(uint64_t)) {
        uint64_t difference = word_at(a + from) ^ word_at(b + from);
        if (difference != 0) {
            return min_size(limit, from + (size_t)__builtin_clzll(difference) / 8);
        }
    }
    return limit;
}

/* A key's prefix at some depth: its next seven bytes, filled with zeros, and then how many are left, up to 8.
 * Keys that agree up to that depth are ordered as their prefixes, and are equal if those are equal and last.
 */
enum { PREFIX_BYTES = 7 };

static inline uint64_t key_prefix(slice key, size_t depth) {
    size_t left = key.length - depth;
    uint64_t kept = ~(UINT64_MAX >> 8 * min_size(left, PREFIX_BYTES));
    return (word_at(key.data + depth) & kept) | min_size(left, PREFIX_BYTES + 1);
}

static inline bool prefix_is_last(uint64_t prefix) {
    return (prefix & 0xff) <= PREFIX_BYTES;
}

#endif
