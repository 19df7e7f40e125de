#include "framing/line_starts_kernel.h"

#include "simd/block.h"

/* Takes no branch on the bytes, since lines of both kinds come in no order. COUNT is at most a block. */
ALWAYS_INLINE uint64_t test_prefixes(const uint8_t *bytes, const line_prefix *prefix, const uint32_t *starts,
                                     size_t count) {
    uint64_t passed = 0;
    while (count-- > 0) {
        const uint8_t *line = bytes + starts[count];
        bool fits = prefix->allows[0][line[0]];
        for (size_t i = 1; i < prefix->length; i++) {
            fits &= prefix->allows[i][line[i]];
        }
        passed = 2 * passed + fits;
    }
    return passed;
}

size_t KERNEL(find_line_starts)(slice window, const line_prefix *prefix, line_tally *lines, uint32_t *out) {
    const uint8_t *bytes = window.data;
    const size_t from = lines->length;
    const size_t to = min_size(window.length, from + STEP_BYTES);
    uint64_t masks[STEP_BYTES / BLOCK];
    uint64_t after_cr = from > 0 && bytes[from - 1] == '\r';
    uint64_t after_end = from == 0 || is_line_end(bytes[from - 1]);
    uint64_t line_ends = 0;
    uint64_t counted = 0;
    size_t blocks = 0;
    for (size_t at = from; at < to; at += BLOCK) {
        block b = block_load(bytes + at);
        uint64_t crs = block_match(b, '\r');
        uint64_t ends = crs | block_match(b, '\n');
        counted = crs | (ends & ~mask_next(crs, &after_cr));
        line_ends += mask_count(counted);
        masks[blocks++] = mask_next(ends, &after_end) & ~ends;
    }
    uint64_t within = mask_prefix(to - from - (blocks - 1) * BLOCK);
    *lines = (line_tally){to, lines->line_ends + line_ends - mask_count(counted & ~within)};

    size_t count = 0;
    for (size_t i = 0; i < blocks; i++) {
        mask_positions(masks[i], (uint32_t)(from + i * BLOCK), out + count);
        count += mask_count(masks[i]);
    }
    while (count > 0 && out[count - 1] + prefix->length > window.length) {
        count--;
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i += BLOCK) {
        uint64_t passed = test_prefixes(bytes, prefix, out + i, min_size(BLOCK, count - i));
        for (; passed != 0; passed &= passed - 1) {
            out[kept++] = out[i + mask_first(passed)];
        }
    }
    return kept;
}

size_t KERNEL(find_end_of_line)(slice window, size_t at) {
    for (; at < window.length; at += BLOCK) {
        uint64_t ends = block_match_either(block_load(window.data + at), '\r', '\n');
        if (ends != 0) {
            return min_size(at + mask_first(ends), window.length);
        }
    }
    return window.length;
}
