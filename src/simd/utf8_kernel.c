#include "simd/utf8_kernel.h"

#include "simd/utf8_mask.h"

bool KERNEL(is_all_utf8)(slice text) {
    uint64_t faults = 0;
    uint64_t due = 0;
    size_t at = 0;
    for (; text.length - at >= BLOCK; at += BLOCK) {
        block b = block_load(text.data + at);
        uint64_t high = block_high(b);
        if ((high | due) != 0) {
            faults |= check_utf8(text.data + at, b, high, &due);
        }
    }
    uint8_t rest[2 * BLOCK] = {0};
    memcpy(rest, text.data + at, text.length - at);
    block last = block_load(rest);
    return (faults | check_utf8(rest, last, block_high(last), &due)) == 0;
}
