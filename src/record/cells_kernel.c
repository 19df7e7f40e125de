#include "record/cells_kernel.h"

#include "simd/block.h"

ALWAYS_INLINE uint64_t find_special(block b, special_bytes special) {
    static const uint8_t in_csv[16] = {
        [0] = 1, ['"' % 16] = '"', ['\n'] = '\n', [',' % 16] = ',', ['\r'] = '\r'};
    static const uint8_t in_tsv[16] = {
        [0] = 1, ['\t'] = '\t', ['\n'] = '\n', ['\\' % 16] = '\\', ['\r'] = '\r'};
    switch (special) {
    case SPECIAL_IN_JSON:
        return block_below(b, ' ') | block_match_either(b, '"', '\\');
    case SPECIAL_IN_QUOTES:
        return block_match(b, '"');
    default:
        return block_match_set(b, special == SPECIAL_IN_CSV ? in_csv : in_tsv);
    }
}

size_t KERNEL(copy_plain_text)(slice text, special_bytes special, uint8_t *out) {
    for (size_t at = 0; at < text.length; at += BLOCK) {
        block b = block_load(text.data + at);
        block_store(out + at, b);
        uint64_t found = find_special(b, special);
        if (found != 0) {
            return min_size(at + mask_first(found), text.length);
        }
    }
    return text.length;
}
