#include "framing/delimiter_kernel.h"

#include "simd/block.h"

/* Keeps byte-wide sums, which compilers hold in vectors, so it makes no masks. WIDTH is a constant. */
ALWAYS_INLINE match_counts count_of_width(const uint8_t *bytes, size_t length, const uint8_t *text,
                                          size_t width) {
    match_counts counts = {0};
    uint8_t wanted[LONGEST_COUNTED_DELIMITER];
    memcpy(wanted, text, width);
    for (length -= length % BLOCK; counts.length < length;) {
        size_t to = min_size(length, counts.length + STEP_BYTES);
        uint8_t matches[BLOCK] = {0};
        uint8_t feeds[BLOCK] = {0};
        uint8_t crs[BLOCK] = {0};
        for (const uint8_t *p = bytes + counts.length; p < bytes + to; p += BLOCK) {
            for (size_t i = 0; i < BLOCK; i++) {
                uint8_t matched = UINT8_MAX;
#pragma GCC unroll 8
                for (size_t k = 0; k < width; k++) {
                    matched &= p[i + k] == wanted[k] ? UINT8_MAX : 0;
                }
                matches[i] = (uint8_t)(matches[i] - matched);
                feeds[i] = (uint8_t)(feeds[i] + (p[i] == '\n'));
                crs[i] = (uint8_t)(crs[i] + (p[i] == '\r'));
            }
        }
        if (block_match(block_load(crs), 0) != ~(uint64_t)0) {
            break;
        }
        size_t found = block_sum(matches);
        counts.matches += found;
        counts.line_feeds += block_sum(feeds);
        counts.last_match_before = found > 0 ? to : counts.last_match_before;
        counts.length = to;
    }
    return counts;
}

match_counts KERNEL(count_matches)(const uint8_t *bytes, size_t length, slice text) {
    switch (text.length) {
    case 1:
        return count_of_width(bytes, length, text.data, 1);
    case 2:
        return count_of_width(bytes, length, text.data, 2);
    case 3:
        return count_of_width(bytes, length, text.data, 3);
    case 4:
        return count_of_width(bytes, length, text.data, 4);
    case 5:
        return count_of_width(bytes, length, text.data, 5);
    case 6:
        return count_of_width(bytes, length, text.data, 6);
    case 7:
        return count_of_width(bytes, length, text.data, 7);
    default:
        return count_of_width(bytes, length, text.data, LONGEST_COUNTED_DELIMITER);
    }
}
