#include "simd/utf8_kernel.h"

#include "simd/utf8_mask.h"

/* Zeros follow the last bytes, so that a character which is cut short shows. */
static uint64_t faults_at_end(slice text, size_t at) {
    uint8_t rest[UTF8_LOOKBEHIND + BLOCK] = {0};
    size_t before = min_size(at, UTF8_LOOKBEHIND);
    memcpy(rest + UTF8_LOOKBEHIND - before, text.data + at - before, before + text.length - at);
    return utf8_faults(rest + UTF8_LOOKBEHIND);
}

bool KERNEL(is_all_utf8)(slice text) {
    size_t at = text.length >= BLOCK ? BLOCK : 0;
    uint64_t faults = at > 0 ? utf8_faults_at_start(text.data) : 0;
    for (; text.length - at >= BLOCK; at += BLOCK) {
        if ((block_high(block_load(text.data + at)) | text.data[at - 1] >> 7) != 0) {
            faults |= utf8_faults(text.data + at);
        }
    }
    return (faults | faults_at_end(text, at)) == 0;
}
