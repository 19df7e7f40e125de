/* The primitives of simd/block.h for AVX2. */
#ifndef RECUT_SIMD_AVX2_H
#define RECUT_SIMD_AVX2_H

#include "simd/mask.h"
#include "simd/pack_table.h"

#include <immintrin.h>

typedef struct {
    __m256i low, high;
} block;

ALWAYS_INLINE block block_load(const uint8_t *p) {
    return (block){_mm256_loadu_si256((const void *)p), _mm256_loadu_si256((const void *)(p + 32))};
}

ALWAYS_INLINE void block_store(uint8_t *p, block b) {
    _mm256_storeu_si256((void *)p, b.low);
    _mm256_storeu_si256((void *)(p + 32), b.high);
}

ALWAYS_INLINE block block_of(uint8_t byte) {
    __m256i all = _mm256_set1_epi8((char)byte);
    return (block){all, all};
}

ALWAYS_INLINE uint64_t block_high(block b) {
    return (uint32_t)_mm256_movemask_epi8(b.low) | (uint64_t)(uint32_t)_mm256_movemask_epi8(b.high) << 32;
}

ALWAYS_INLINE uint64_t blocks_equal(block a, block b) {
    return block_high((block){_mm256_cmpeq_epi8(a.low, b.low), _mm256_cmpeq_epi8(a.high, b.high)});
}

ALWAYS_INLINE uint64_t block_match(block b, uint8_t byte) {
    return blocks_equal(b, block_of(byte));
}

ALWAYS_INLINE __m256i flags_of_either(__m256i bytes, uint8_t one, uint8_t other) {
    return _mm256_or_si256(_mm256_cmpeq_epi8(bytes, block_of(one).low),
                           _mm256_cmpeq_epi8(bytes, block_of(other).low));
}

ALWAYS_INLINE uint64_t block_match_either(block b, uint8_t one, uint8_t other) {
    return block_high((block){flags_of_either(b.low, one, other), flags_of_either(b.high, one, other)});
}

ALWAYS_INLINE uint64_t block_below(block b, uint8_t byte) {
    __m256i all = _mm256_set1_epi8((char)byte);
    return ~blocks_equal(b, (block){_mm256_max_epu8(b.low, all), _mm256_max_epu8(b.high, all)});
}

ALWAYS_INLINE uint64_t block_match_set(block b, const uint8_t set[16]) {
    __m256i table = _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)set));
    return blocks_equal(b, (block){_mm256_shuffle_epi8(table, b.low), _mm256_shuffle_epi8(table, b.high)});
}

ALWAYS_INLINE block block_or(block b, uint8_t byte) {
    __m256i all = _mm256_set1_epi8((char)byte);
    return (block){_mm256_or_si256(b.low, all), _mm256_or_si256(b.high, all)};
}

ALWAYS_INLINE void block_pack(const uint8_t *p, uint64_t keep, uint8_t *out) {
#pragma GCC unroll 8
    for (size_t i = 0; i < BLOCK; i += 8) {
        uint8_t eight = (uint8_t)(keep >> i);
        __m128i order = _mm_loadl_epi64((const void *)&pack_table[eight]);
        _mm_storel_epi64((void *)out, _mm_shuffle_epi8(_mm_loadl_epi64((const void *)(p + i)), order));
        out += mask_count(eight);
    }
}

ALWAYS_INLINE uint64_t mask_parity(uint64_t m) {
    __m128i product = _mm_clmulepi64_si128(_mm_cvtsi64_si128((long long)m), _mm_set1_epi8(-1), 0);
    return (uint64_t)_mm_cvtsi128_si64(product);
}

#define mask_positions mask_positions_by_bits

typedef uint8_t vector __attribute__((vector_size(32)));

ALWAYS_INLINE vector vector_lookup(const uint8_t table[16], vector v) {
    return (vector)_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)table)),
                                       (__m256i)v);
}

ALWAYS_INLINE vector vector_minus(vector v, uint8_t byte) {
    return (vector)_mm256_subs_epu8((__m256i)v, _mm256_set1_epi8((char)byte));
}

ALWAYS_INLINE uint64_t vector_mask(vector v) {
    return ~(uint32_t)_mm256_movemask_epi8((__m256i)(v == 0));
}

#endif
