/* The primitives of simd/block.h in plain C. The byte loops are simple enough for compilers to vectorise. */
#ifndef RECUT_SIMD_PORTABLE_H
#define RECUT_SIMD_PORTABLE_H

#include "base/platform/byte_order.h"
#include "simd/mask.h"

#include <string.h>

typedef struct {
    uint8_t bytes[BLOCK];
} block;

ALWAYS_INLINE block block_load(const uint8_t *p) {
    block b;
    memcpy(b.bytes, p, BLOCK);
    return b;
}

ALWAYS_INLINE void block_store(uint8_t *p, block b) {
    memcpy(p, b.bytes, BLOCK);
}

/* Each flag is 0 or 1. The product gathers eight of them in its top byte. */
static inline uint64_t mask_of_flags(const block *flags) {
    uint64_t m = 0;
    for (size_t i = 0; i < BLOCK; i += 8) {
        uint64_t eight;
        memcpy(&eight, flags->bytes + i, sizeof eight);
        m |= (little_endian64(eight) * 0x0102040810204080 >> 56) << i;
    }
    return m;
}

static inline uint64_t blocks_equal(block a, block b) {
    for (size_t i = 0; i < BLOCK; i++) {
        a.bytes[i] = a.bytes[i] == b.bytes[i];
    }
    return mask_of_flags(&a);
}

static inline uint64_t block_match(block b, uint8_t byte) {
    for (size_t i = 0; i < BLOCK; i++) {
        b.bytes[i] = b.bytes[i] == byte;
    }
    return mask_of_flags(&b);
}

static inline uint64_t block_match_either(block b, uint8_t one, uint8_t other) {
    return block_match(b, one) | block_match(b, other);
}

static inline uint64_t block_below(block b, uint8_t byte) {
    for (size_t i = 0; i < BLOCK; i++) {
        b.bytes[i] = b.bytes[i] < byte;
    }
    return mask_of_flags(&b);
}

static inline block block_of(uint8_t byte) {
    block b;
    memset(b.bytes, byte, BLOCK);
    return b;
}

static inline uint64_t block_high(block b) {
    return ~block_below(b, 0x80);
}

static inline uint64_t block_match_set(block b, const uint8_t set[16]) {
    for (size_t i = 0; i < BLOCK; i++) {
        b.bytes[i] = b.bytes[i] == set[b.bytes[i] % 16];
    }
    return mask_of_flags(&b);
}

static inline block block_or(block b, uint8_t byte) {
    for (size_t i = 0; i < BLOCK; i++) {
        b.bytes[i] |= byte;
    }
    return b;
}

static inline void block_pack(const uint8_t *p, uint64_t keep, uint8_t *out) {
    for (; keep != 0; keep &= keep - 1) {
        *out++ = p[mask_first(keep)];
    }
}

#define mask_parity mask_parity_by_shifts
#define mask_positions mask_positions_by_bits

typedef uint8_t vector __attribute__((vector_size(16)));

static inline vector vector_lookup(const uint8_t table[16], vector v) {
    for (size_t i = 0; i < sizeof v; i++) {
        v[i] = table[v[i]];
    }
    return v;
}

static inline vector vector_minus(vector v, uint8_t byte) {
    return (v - byte) & (vector)(v > byte);
}

static inline uint64_t vector_mask(vector v) {
    block flags = {0};
    v = (vector)(v != 0) & 1;
    memcpy(flags.bytes, &v, sizeof v);
    return mask_of_flags(&flags);
}

#endif
