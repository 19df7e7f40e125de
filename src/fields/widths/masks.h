/* What the kernels of fixed widths see in a block. */
#ifndef RECUT_FIELDS_WIDTHS_MASKS_H
#define RECUT_FIELDS_WIDTHS_MASKS_H

#include "simd/block.h"

/* The bytes that are no padding. */
ALWAYS_INLINE uint64_t text_of(block b) {
    static const uint8_t white_space[16] = {' ', ['\t'] = '\t', ['\n'] = '\n', ['\r'] = '\r'};
    return ~(block_match_set(b, white_space) | block_match(b, 0));
}

/* The first byte of each character. A byte that could continue one does so only after a byte beyond ASCII. So
 * nearly all of a text in a code page, such as the ° of 25°C, still counts as it was written. */
ALWAYS_INLINE uint64_t character_starts_of(block b, uint64_t *carry) {
    const uint64_t high = block_high(b);
    return ~(high & block_below(b, 0xC0) & mask_next(high, carry));
}

#endif
