/* Arithmetic on the 64-bit masks of a block. A carry takes a fact from one block to the next. */
#ifndef RECUT_SIMD_MASK_H
#define RECUT_SIMD_MASK_H

#include <stddef.h>
#include <stdint.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define UNLIKELY(condition) __builtin_expect((condition), 0)

enum { BLOCK = 64, STEP_BYTES = 64 * BLOCK /* the bytes whose masks a kernel makes in one go */ };

ALWAYS_INLINE size_t mask_count(uint64_t m) {
    return (size_t)__builtin_popcountll(m);
}

/* M is not 0. */
ALWAYS_INLINE uint32_t mask_first(uint64_t m) {
    return (uint32_t)__builtin_ctzll(m);
}

/* Any number if M is 0. */
ALWAYS_INLINE uint32_t mask_first_or_any(uint64_t m) {
#if defined(__BMI__)
    return (uint32_t)__builtin_ia32_tzcnt_u64(m);
#else
    return mask_first(m | (uint64_t)1 << 63);
#endif
}

/* The low bits of BITS, spread in order over the bits of M. */
ALWAYS_INLINE uint64_t mask_deposit(uint64_t bits, uint64_t m) {
#if defined(__BMI2__)
    return __builtin_ia32_pdep_di(bits, m);
#else
    uint64_t spread = 0;
    for (; m != 0 && bits != 0; m &= m - 1, bits >>= 1) {
        spread |= m & (0 - m) & (0 - (bits & 1));
    }
    return spread;
#endif
}

/* The bits of BITS, which are all in M, with those that M lacks squeezed out. */
ALWAYS_INLINE uint64_t mask_extract(uint64_t bits, uint64_t m) {
#if defined(__BMI2__)
    return __builtin_ia32_pext_di(bits, m);
#else
    uint64_t packed = 0;
    for (; bits != 0; bits &= bits - 1) {
        packed |= (uint64_t)1 << mask_count(m & ~bits & (bits - 1));
    }
    return packed;
#endif
}

/* The first COUNT bits, or all of them. */
ALWAYS_INLINE uint64_t mask_prefix(size_t count) {
    return count >= BLOCK ? ~(uint64_t)0 : ((uint64_t)1 << count) - 1;
}

/* The bits before the first one of M; all of them if M is 0. */
ALWAYS_INLINE uint64_t mask_before_first(uint64_t m) {
    return ~m & (m - 1);
}

/* The byte after each one in M. */
ALWAYS_INLINE uint64_t mask_next(uint64_t m, uint64_t *carry) {
    uint64_t next = m << 1 | *carry;
    *carry = m >> 63;
    return next;
}

/* For each byte in M, the first that is not in SKIPPED, from itself on. A run of SKIPPED holds only one.
 *   m       1....1..
 *   skipped 111.....
 *   result  ...1.1.. */
ALWAYS_INLINE uint64_t mask_past(uint64_t m, uint64_t skipped, uint64_t *carry) {
    uint64_t sum = (m | *carry) + skipped;
    *carry = sum < skipped;
    return sum & ~skipped;
}

/* For each byte in M, the first later one that is not in SKIPPED. No byte is in both.
 *   m       1....1..
 *   skipped .111....
 *   result  ....1.1. */
ALWAYS_INLINE uint64_t mask_next_past(uint64_t m, uint64_t skipped, uint64_t *carry) {
    uint64_t sum = (m << 1 | *carry) + skipped;
    *carry = m >> 63 | (sum < skipped);
    return sum & ~skipped;
}

/* The bytes that an escape protects: those after a run of ESCAPES of odd length. Adding a run's first bit
 * to it lands on the byte after it, and the run is odd if that byte's place differs in parity from its
 * start's.
 *
 *   bytes  a\\\"b\\"
 *   result ....1.... */
ALWAYS_INLINE uint64_t mask_escaped(uint64_t escapes, uint64_t *carry) {
    const uint64_t even = 0x5555555555555555;
    uint64_t carried = *carry;
    escapes &= ~carried;
    uint64_t starts = escapes & ~(escapes << 1);
    uint64_t after_even_start = escapes + (starts & even);
    uint64_t after_odd_start = escapes + (starts & ~even);
    *carry = after_odd_start < escapes;
    return (((after_even_start & ~even) | (after_odd_start & even)) & ~escapes) | carried;
}

/* What instruction sets without something better use for mask_parity and mask_positions. */

ALWAYS_INLINE uint64_t mask_parity_by_shifts(uint64_t m) {
    m ^= m << 1;
    m ^= m << 2;
    m ^= m << 4;
    m ^= m << 8;
    m ^= m << 16;
    return m ^ m << 32;
}

/* Writes four at a time, needed or not, so that the loop seldom branches on the data. */
ALWAYS_INLINE void mask_positions_by_bits(uint64_t m, uint32_t base, uint32_t *out) {
    do {
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++) {
            *out++ = base + mask_first_or_any(m);
            m &= m - 1;
        }
    } while (m != 0);
}

#endif
