/* The primitives of simd/block.h for AVX-512 with VBMI2. */
#ifndef RECUT_SIMD_AVX512_H
#define RECUT_SIMD_AVX512_H

#include "simd/mask.h"

#include <immintrin.h>

typedef __m512i block;

ALWAYS_INLINE block block_load(const uint8_t *p) {
    return _mm512_loadu_si512(p);
}

ALWAYS_INLINE void block_store(uint8_t *p, block b) {
    _mm512_storeu_si512(p, b);
}

ALWAYS_INLINE block block_of(uint8_t byte) {
    return _mm512_set1_epi8((char)byte);
}

ALWAYS_INLINE uint64_t block_high(block b) {
    return _mm512_movepi8_mask(b);
}

ALWAYS_INLINE uint64_t blocks_equal(block a, block b) {
    return _mm512_cmpeq_epi8_mask(a, b);
}

ALWAYS_INLINE uint64_t block_match(block b, uint8_t byte) {
    return _mm512_cmpeq_epi8_mask(b, _mm512_set1_epi8((char)byte));
}

ALWAYS_INLINE uint64_t block_match_either(block b, uint8_t one, uint8_t other) {
    return block_match(b, one) | block_match(b, other);
}

ALWAYS_INLINE uint64_t block_below(block b, uint8_t byte) {
    return _mm512_cmplt_epu8_mask(b, _mm512_set1_epi8((char)byte));
}

ALWAYS_INLINE uint64_t block_match_set(block b, const uint8_t set[16]) {
    __m512i table = _mm512_broadcast_i32x4(_mm_loadu_si128((const void *)set));
    return _mm512_cmpeq_epi8_mask(b, _mm512_shuffle_epi8(table, b));
}

ALWAYS_INLINE block block_or(block b, uint8_t byte) {
    return _mm512_or_si512(b, _mm512_set1_epi8((char)byte));
}

/* Compressing straight to memory is microcoded on Zen 4. */
ALWAYS_INLINE void block_pack(const uint8_t *p, uint64_t keep, uint8_t *out) {
    block b = block_load(p);
    block_store(out, _mm512_mask_compress_epi8(b, keep, b));
}

ALWAYS_INLINE uint64_t mask_parity(uint64_t m) {
    __m128i product = _mm_clmulepi64_si128(_mm_cvtsi64_si128((long long)m), _mm_set1_epi8(-1), 0);
    return (uint64_t)_mm_cvtsi128_si64(product);
}

ALWAYS_INLINE void mask_positions(uint64_t m, uint32_t base, uint32_t *out) {
    const __m512i places =
        _mm512_set_epi64(0x3F3E3D3C3B3A3938, 0x3736353433323130, 0x2F2E2D2C2B2A2928, 0x2726252423222120,
                         0x1F1E1D1C1B1A1918, 0x1716151413121110, 0x0F0E0D0C0B0A0908, 0x0706050403020100);
    __m512i packed = _mm512_mask_compress_epi8(places, m, places);
    const uint32_t *end = out + mask_count(m);
    do {
        __m512i sixteen = _mm512_cvtepu8_epi32(_mm512_castsi512_si128(packed));
        _mm512_storeu_si512(out, _mm512_add_epi32(sixteen, _mm512_set1_epi32((int)base)));
        packed = _mm512_alignr_epi32(packed, packed, 4);
        out += 16;
    } while (UNLIKELY(out < end));
}

typedef uint8_t vector __attribute__((vector_size(64)));

ALWAYS_INLINE vector vector_lookup(const uint8_t table[16], vector v) {
    return (vector)_mm512_shuffle_epi8(_mm512_broadcast_i32x4(_mm_loadu_si128((const void *)table)),
                                       (__m512i)v);
}

ALWAYS_INLINE vector vector_minus(vector v, uint8_t byte) {
    return (vector)_mm512_subs_epu8((__m512i)v, _mm512_set1_epi8((char)byte));
}

ALWAYS_INLINE uint64_t vector_mask(vector v) {
    return _mm512_test_epi8_mask((__m512i)v, (__m512i)v);
}

#endif
