#include "framing/marks_kernel.h"

#include "simd/block.h"

size_t KERNEL(count_line_ends)(const uint8_t *bytes, size_t length, bool after_cr) {
    uint64_t carry = after_cr;
    size_t count = 0;
    for (size_t at = 0; at < length; at += BLOCK) {
        block b = block_load(bytes + at);
        uint64_t cr = block_match(b, '\r');
        uint64_t ends = cr | (block_match(b, '\n') & ~mask_next(cr, &carry));
        count += mask_count(ends & mask_prefix(length - at));
    }
    return count;
}
