#include "fields/widths/cut_kernel.h"

#include "fields/widths/masks.h"

ALWAYS_INLINE size_t pass_characters(const uint8_t *bytes, size_t at, size_t end, size_t count) {
    for (uint64_t carry = 0; at < end; at += BLOCK) {
        const uint64_t starts = character_starts_of(block_load(bytes + at), &carry);
        if (count < mask_count(starts)) {
            return min_size(at + mask_first(mask_deposit((uint64_t)1 << count, starts)), end);
        }
        count -= mask_count(starts);
    }
    return end;
}

/* The place that lies WIDTH after AT, or else END. */
ALWAYS_INLINE size_t advance(bool counts_characters, const uint8_t *bytes, size_t at, size_t end,
                             size_t width) {
    if (counts_characters &&
        (width > BLOCK || (block_high(block_load(bytes + at)) & mask_prefix(width)) != 0)) {
        return pass_characters(bytes, at, end, width);
    }
    return min_size(at + width, end);
}

/* Of the first LENGTH bytes at P, those that are no padding. */
ALWAYS_INLINE uint64_t text_at(const uint8_t *p, size_t length) {
    return text_of(block_load(p)) & mask_prefix(length);
}

/* The place after the last bit, or 0. */
ALWAYS_INLINE size_t mask_end(uint64_t m) {
    return BLOCK - (size_t)__builtin_clzll(m | 1) - (m == 0);
}

ALWAYS_INLINE slice without_padding(const uint8_t *p, size_t length) {
    uint64_t first = text_at(p, length);
    while (length > BLOCK && first == 0) {
        first = text_at(p += BLOCK, length -= BLOCK);
    }
    size_t end = mask_end(first);
    for (size_t at = BLOCK; at < length; at += BLOCK) {
        const uint64_t later = text_at(p + at, length - at);
        end = later != 0 ? at + mask_end(later) : end;
    }
    const size_t begin = min_size(mask_first_or_any(first), end);
    return (slice){p + begin, end - begin};
}

void KERNEL(cut_record)(const width_rule *r, slice record, field *out, size_t count) {
    const fixed_column *columns = r->layout.columns.items;
    for (size_t i = 0, at = 0; i < count; i++) {
        const size_t begin =
            columns[i].gap > 0 ? advance(r->counts_characters, record.data, at, record.length, columns[i].gap)
                               : at;
        at = advance(r->counts_characters, record.data, begin, record.length, columns[i].width);
        out[i] = (field){without_padding(record.data + begin, at - begin),
                         begin < record.length ? FIELD_TEXT : FIELD_NULL, false};
    }
}

/* Where the last field has padding to spare, the characters need not be counted. */
slice KERNEL(text_past_fields)(const width_rule *r, slice record) {
    const size_t total = r->layout.total;
    const slice past = without_padding(record.data + total, record.length - total);
    if (past.length == 0 || !r->counts_characters) {
        return past;
    }
    const size_t at = pass_characters(record.data, 0, record.length, total);
    return without_padding(record.data + at, record.length - at);
}
