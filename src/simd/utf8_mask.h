/* The faults of UTF-8 in a block, for *_kernel.c files. */
#ifndef RECUT_SIMD_UTF8_MASK_H
#define RECUT_SIMD_UTF8_MASK_H

#include "simd/block.h"

/* CARRY holds the continuation bytes that are due in the next block. */
ALWAYS_INLINE uint64_t check_utf8(const uint8_t *p, block b, uint64_t high, uint64_t *carry) {
    uint64_t leads = ~block_below(b, 0xC0);
    uint64_t of_three = ~block_below(b, 0xE0);
    uint64_t of_four = ~block_below(b, 0xF0);
    uint64_t due = *carry | leads << 1 | of_three << 2 | of_four << 3;
    *carry = leads >> 63 | of_three >> 62 | of_four >> 61;

    block next = block_load(p + 1);
    uint64_t low_next = block_below(next, 0xA0);
    uint64_t faults = (due ^ (high & ~leads)) | (leads & block_below(b, 0xC2)) |
                      (block_match(b, 0xE0) & low_next) | (block_match(b, 0xED) & ~low_next);
    if (of_four != 0) {
        low_next = block_below(next, 0x90);
        faults |=
            ~block_below(b, 0xF5) | (block_match(b, 0xF0) & low_next) | (block_match(b, 0xF4) & ~low_next);
    }
    return faults;
}

#endif
