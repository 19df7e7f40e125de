#include "framing/marks_kernel.h"

#include "simd/block.h"

ALWAYS_INLINE uint64_t line_ends_of(block b, uint64_t *after_cr) {
    uint64_t cr = block_match(b, '\r');
    return cr | (block_match(b, '\n') & ~mask_next(cr, after_cr));
}

size_t KERNEL(count_line_ends)(const uint8_t *bytes, size_t length, bool after_cr) {
    uint64_t carry = after_cr;
    size_t count = 0;
    size_t at = 0;
    for (; at + BLOCK <= length; at += BLOCK) {
        count += mask_count(line_ends_of(block_load(bytes + at), &carry));
    }
    return count + mask_count(line_ends_of(block_load(bytes + at), &carry) & mask_prefix(length - at));
}

/* The last block is searched whole, so marks from TO on are taken off again. */
ALWAYS_INLINE size_t count_before(const uint32_t *marks, size_t count, size_t to) {
    while (count > 0 && marks[count - 1] >= to) {
        count--;
    }
    return count;
}

ALWAYS_INLINE size_t put_marks(uint64_t m, size_t at, uint32_t *out) {
    mask_positions(m, (uint32_t)at, out);
    return mask_count(m);
}

size_t KERNEL(find_line_ends)(const uint8_t *bytes, size_t from, size_t to, const byte_pair *pair,
                              uint32_t *out) {
    (void)pair;
    uint64_t after_cr = from > 0 && bytes[from - 1] == '\r';
    size_t count = 0;
    for (size_t at = from; at < to; at += BLOCK) {
        count += put_marks(line_ends_of(block_load(bytes + at), &after_cr), at, out + count);
    }
    return count_before(out, count, to);
}

size_t KERNEL(find_bytes)(const uint8_t *bytes, size_t from, size_t to, const byte_pair *pair,
                          uint32_t *out) {
    uint8_t byte = pair->first[0];
    size_t count = 0;
    for (size_t at = from; at < to; at += BLOCK) {
        count += put_marks(block_match(block_load(bytes + at), byte), at, out + count);
    }
    return count_before(out, count, to);
}

size_t KERNEL(find_pairs)(const uint8_t *bytes, size_t from, size_t to, const byte_pair *pair,
                          uint32_t *out) {
    byte_pair p = *pair;
    size_t count = 0;
    for (size_t at = from; at < to; at += BLOCK) {
        block first = block_load(bytes + at);
        block second = block_load(bytes + at + p.distance);
        uint64_t pairs = (block_match(first, p.first[0]) | block_match(first, p.first[1])) &
                         (block_match(second, p.second[0]) | block_match(second, p.second[1]));
        count += put_marks(pairs, at, out + count);
    }
    return count_before(out, count, to);
}
