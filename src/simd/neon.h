/* The primitives of simd/block.h for 64-bit Arm. */
#ifndef RECUT_SIMD_NEON_H
#define RECUT_SIMD_NEON_H

#include "simd/mask.h"
#include "simd/pack_table.h"

#include <arm_neon.h>

typedef struct {
    uint8x16_t a, b, c, d;
} block;

#define BLOCK_MAP(operation, x, with)                                                                        \
    ((block){operation((x).a, with), operation((x).b, with), operation((x).c, with), operation((x).d, with)})

ALWAYS_INLINE block block_load(const uint8_t *p) {
    return (block){vld1q_u8(p), vld1q_u8(p + 16), vld1q_u8(p + 32), vld1q_u8(p + 48)};
}

ALWAYS_INLINE void block_store(uint8_t *p, block b) {
    vst1q_u8(p, b.a);
    vst1q_u8(p + 16, b.b);
    vst1q_u8(p + 32, b.c);
    vst1q_u8(p + 48, b.d);
}

/* Each byte of FLAGS is 0 or 255. It keeps its own bit, and three rounds of pairwise sums gather them. */
ALWAYS_INLINE uint64_t mask_of_flags(block flags) {
    block bits = BLOCK_MAP(vandq_u8, flags, vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201)));
    uint8x16_t sums = vpaddq_u8(vpaddq_u8(bits.a, bits.b), vpaddq_u8(bits.c, bits.d));
    return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(sums, sums)), 0);
}

ALWAYS_INLINE block block_of(uint8_t byte) {
    uint8x16_t all = vdupq_n_u8(byte);
    return (block){all, all, all, all};
}

ALWAYS_INLINE uint64_t block_high(block b) {
    return mask_of_flags(BLOCK_MAP(vcgeq_u8, b, vdupq_n_u8(0x80)));
}

ALWAYS_INLINE uint64_t blocks_equal(block x, block y) {
    return mask_of_flags(
        (block){vceqq_u8(x.a, y.a), vceqq_u8(x.b, y.b), vceqq_u8(x.c, y.c), vceqq_u8(x.d, y.d)});
}

ALWAYS_INLINE uint64_t block_match(block b, uint8_t byte) {
    return mask_of_flags(BLOCK_MAP(vceqq_u8, b, vdupq_n_u8(byte)));
}

ALWAYS_INLINE uint64_t block_match_either(block b, uint8_t one, uint8_t other) {
    return block_match(b, one) | block_match(b, other);
}

ALWAYS_INLINE uint64_t block_below(block b, uint8_t byte) {
    return mask_of_flags(BLOCK_MAP(vcltq_u8, b, vdupq_n_u8(byte)));
}

ALWAYS_INLINE uint8x16_t flags_in_set(uint8x16_t bytes, uint8x16_t table) {
    return vceqq_u8(bytes, vqtbl1q_u8(table, vandq_u8(bytes, vdupq_n_u8(0x8F))));
}

ALWAYS_INLINE uint64_t block_match_set(block b, const uint8_t set[16]) {
    return mask_of_flags(BLOCK_MAP(flags_in_set, b, vld1q_u8(set)));
}

ALWAYS_INLINE block block_or(block b, uint8_t byte) {
    return BLOCK_MAP(vorrq_u8, b, vdupq_n_u8(byte));
}

ALWAYS_INLINE void block_pack(const uint8_t *p, uint64_t keep, uint8_t *out) {
#pragma GCC unroll 8
    for (size_t i = 0; i < BLOCK; i += 8) {
        uint8_t eight = (uint8_t)(keep >> i);
        vst1_u8(out, vtbl1_u8(vld1_u8(p + i), vcreate_u8(pack_table[eight])));
        out += mask_count(eight);
    }
}

#define mask_parity mask_parity_by_shifts
#define mask_positions mask_positions_by_bits

typedef uint8x16_t vector;

ALWAYS_INLINE vector vector_lookup(const uint8_t table[16], vector v) {
    return vqtbl1q_u8(vld1q_u8(table), v);
}

ALWAYS_INLINE vector vector_minus(vector v, uint8_t byte) {
    return vqsubq_u8(v, vdupq_n_u8(byte));
}

ALWAYS_INLINE uint64_t vector_mask(vector v) {
    vector none = vdupq_n_u8(0);
    return mask_of_flags((block){vtstq_u8(v, v), none, none, none});
}

#endif
