#include "framing/marks_kernel.h"

#include "simd/block.h"

ALWAYS_INLINE uint64_t line_ends_of(block b, uint64_t *after_cr) {
    uint64_t cr = block_match(b, '\r');
    return cr | (block_match(b, '\n') & ~mask_next(cr, after_cr));
}

/* Counts as if there were no CR, in byte-wide sums that compilers keep in vectors. */
ALWAYS_INLINE bool count_line_feeds(const uint8_t *bytes, size_t blocks, size_t *count) {
    uint8_t feeds[BLOCK] = {0};
    uint8_t crs[BLOCK] = {0};
    for (const uint8_t *p = bytes; p < bytes + blocks * BLOCK; p += BLOCK) {
        for (size_t i = 0; i < BLOCK; i++) {
            feeds[i] = (uint8_t)(feeds[i] + (p[i] == '\n'));
            crs[i] = (uint8_t)(crs[i] + (p[i] == '\r'));
        }
    }
    *count = block_sum(feeds);
    return block_match(block_load(crs), 0) == ~(uint64_t)0;
}

size_t KERNEL(count_line_ends)(const uint8_t *bytes, size_t length, bool after_cr) {
    size_t count = 0;
    size_t at = 0;
    for (size_t feeds = 0;
         !after_cr && at + STEP_BYTES <= length && count_line_feeds(bytes + at, STEP_BYTES / BLOCK, &feeds);
         at += STEP_BYTES) {
        count += feeds;
    }
    uint64_t carry = after_cr;
    for (; at + BLOCK <= length; at += BLOCK) {
        count += mask_count(line_ends_of(block_load(bytes + at), &carry));
    }
    return count + mask_count(line_ends_of(block_load(bytes + at), &carry) & mask_prefix(length - at));
}

ALWAYS_INLINE size_t put_marks(uint64_t *masks, size_t from, size_t to, uint32_t *out) {
    size_t blocks = (to - from + BLOCK - 1) / BLOCK;
    masks[blocks - 1] &= mask_prefix(to - from - (blocks - 1) * BLOCK);
    size_t count = 0;
    for (size_t i = 0; i < blocks; i++) {
        uint64_t m = masks[i];
        mask_positions(m, (uint32_t)(from + i * BLOCK), out + count);
        count += mask_count(m);
    }
    return count;
}

size_t KERNEL(find_line_ends)(const uint8_t *bytes, size_t from, size_t to, const byte_pair *pair,
                              uint32_t *out) {
    (void)pair;
    uint64_t masks[STEP_BYTES / BLOCK];
    uint64_t after_cr = from > 0 && bytes[from - 1] == '\r';
    uint64_t *mask = masks;
    size_t at = from;
    do {
        *mask++ = line_ends_of(block_load(bytes + at), &after_cr);
    } while ((at += BLOCK) < to);
    return put_marks(masks, from, to, out);
}

size_t KERNEL(find_bytes)(const uint8_t *bytes, size_t from, size_t to, const byte_pair *pair,
                          uint32_t *out) {
    uint64_t masks[STEP_BYTES / BLOCK];
    uint8_t byte = pair->first[0];
    uint64_t *mask = masks;
    size_t at = from;
    do {
        *mask++ = block_match(block_load(bytes + at), byte);
    } while ((at += BLOCK) < to);
    return put_marks(masks, from, to, out);
}

size_t KERNEL(find_pairs)(const uint8_t *bytes, size_t from, size_t to, const byte_pair *pair,
                          uint32_t *out) {
    uint64_t masks[STEP_BYTES / BLOCK];
    byte_pair p = *pair;
    uint64_t *mask = masks;
    size_t at = from;
    do {
        *mask++ = block_match_either(block_load(bytes + at), p.first[0], p.first[1]) &
                  block_match_either(block_load(bytes + at + p.distance), p.second[0], p.second[1]);
    } while ((at += BLOCK) < to);
    return put_marks(masks, from, to, out);
}
