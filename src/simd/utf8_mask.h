/* The faults of UTF-8 in a block, for *_kernel.c files, by the method of Keiser and Lemire. Most faults show
 * in two bytes. Each kind of those has a bit, and is present if the bit is set in three tables: for both
 * halves of the first byte, and for the top half of the second. */
#ifndef RECUT_SIMD_UTF8_MASK_H
#define RECUT_SIMD_UTF8_MASK_H

#include "simd/block.h"

#include <string.h>

enum { UTF8_LOOKBEHIND = 3 };

enum {
    UNCONTINUED = 1,     /* C0..FF, and then no 80..BF */
    NO_LEAD = 2,         /* 00..7F 80..BF */
    OVERLONG_TWO = 4,    /* C0..C1 80..BF */
    OVERLONG_THREE = 8,  /* E0 80..9F */
    SURROGATE = 16,      /* ED A0..BF */
    NO_FOUR_IN_80 = 32,  /* F0 or F5..FF, and then 80..8F */
    BEYOND_UNICODE = 64, /* F4..FF 90..BF */
    CONTINUED = 128,     /* 80..BF 80..BF, which is a fault unless a lead further back calls for it */

    UNDER_ANY_LOW_HALF = UNCONTINUED | NO_LEAD | CONTINUED,
    UNDER_5_TO_F = UNDER_ANY_LOW_HALF | NO_FOUR_IN_80 | BEYOND_UNICODE,
    OF_ANY_CONTINUATION = NO_LEAD | OVERLONG_TWO | CONTINUED,
};

/* Not 0 for each byte at P that cannot follow those before it. */
ALWAYS_INLINE vector utf8_faults_of_vector(const uint8_t *p) {
    // clang-format off
    static const uint8_t first_top[16] = {
        NO_LEAD, NO_LEAD, NO_LEAD, NO_LEAD, NO_LEAD, NO_LEAD, NO_LEAD, NO_LEAD,
        CONTINUED, CONTINUED, CONTINUED, CONTINUED,
        [0xC] = UNCONTINUED | OVERLONG_TWO,
        [0xD] = UNCONTINUED,
        [0xE] = UNCONTINUED | OVERLONG_THREE | SURROGATE,
        [0xF] = UNCONTINUED | NO_FOUR_IN_80 | BEYOND_UNICODE};
    static const uint8_t first_low[16] = {
        [0] = UNDER_ANY_LOW_HALF | OVERLONG_TWO | OVERLONG_THREE | NO_FOUR_IN_80,
        [1] = UNDER_ANY_LOW_HALF | OVERLONG_TWO, UNDER_ANY_LOW_HALF, UNDER_ANY_LOW_HALF,
        [4] = UNDER_ANY_LOW_HALF | BEYOND_UNICODE,
        UNDER_5_TO_F, UNDER_5_TO_F, UNDER_5_TO_F, UNDER_5_TO_F, UNDER_5_TO_F, UNDER_5_TO_F, UNDER_5_TO_F, UNDER_5_TO_F,
        [0xD] = UNDER_5_TO_F | SURROGATE, UNDER_5_TO_F, UNDER_5_TO_F};
    static const uint8_t second_top[16] = {
        UNCONTINUED, UNCONTINUED, UNCONTINUED, UNCONTINUED, UNCONTINUED, UNCONTINUED, UNCONTINUED, UNCONTINUED,
        [0x8] = OF_ANY_CONTINUATION | OVERLONG_THREE | NO_FOUR_IN_80,
        [0x9] = OF_ANY_CONTINUATION | OVERLONG_THREE | BEYOND_UNICODE,
        [0xA] = OF_ANY_CONTINUATION | SURROGATE | BEYOND_UNICODE,
        [0xB] = OF_ANY_CONTINUATION | SURROGATE | BEYOND_UNICODE,
        UNCONTINUED, UNCONTINUED, UNCONTINUED, UNCONTINUED};
    // clang-format on
    vector own;
    vector one_back;
    vector two_back;
    vector three_back;
    memcpy(&own, p, sizeof own);
    memcpy(&one_back, p - 1, sizeof own);
    memcpy(&two_back, p - 2, sizeof own);
    memcpy(&three_back, p - 3, sizeof own);
    vector of_pairs = vector_lookup(first_top, one_back >> 4) & vector_lookup(first_low, one_back & 15) &
                      vector_lookup(second_top, own >> 4);
    vector called_for = vector_minus(two_back, 0xE0 - CONTINUED) | vector_minus(three_back, 0xF0 - CONTINUED);
    return of_pairs ^ (called_for & CONTINUED);
}

/* The same for a block. It reads UTF8_LOOKBEHIND bytes before P. A block of ASCII needs no check, unless the
 * byte before it is beyond ASCII. */
ALWAYS_INLINE uint64_t utf8_faults(const uint8_t *p) {
    vector any = utf8_faults_of_vector(p);
#pragma GCC unroll 4
    for (size_t i = sizeof any; i < BLOCK; i += sizeof any) {
        any |= utf8_faults_of_vector(p + i);
    }
    uint64_t faults = 0;
    if (UNLIKELY(vector_mask(any) != 0)) {
        for (size_t i = 0; i < BLOCK; i += sizeof any) {
            faults |= vector_mask(utf8_faults_of_vector(p + i)) << i;
        }
    }
    return faults;
}

/* For a block before which nothing can be read. */
static inline uint64_t utf8_faults_at_start(const uint8_t *p) {
    uint8_t copy[UTF8_LOOKBEHIND + BLOCK] = {0};
    memcpy(copy + UTF8_LOOKBEHIND, p, BLOCK);
    return utf8_faults(copy + UTF8_LOOKBEHIND);
}

#endif
