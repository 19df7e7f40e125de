#include "fields/widths/cut_kernel.h"

#include "simd/block.h"

/* A byte that could continue a character does so only after one beyond ASCII. So nearly all of a text in a
 * code page, such as the ° of 25°C, still counts as it was written. */
ALWAYS_INLINE size_t pass_characters(const uint8_t *bytes, size_t at, size_t end, size_t count) {
    for (uint64_t carry = 0; at < end; at += BLOCK) {
        const block b = block_load(bytes + at);
        const uint64_t high = block_high(b);
        const uint64_t starts = ~(high & block_below(b, 0xC0) & mask_next(high, &carry));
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
    static const uint8_t white_space[16] = {' ', ['\t'] = '\t', ['\n'] = '\n', ['\r'] = '\r'};
    const block b = block_load(p);
    return ~(block_match_set(b, white_space) | block_match(b, 0)) & mask_prefix(length);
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

/* Moves *AT past the column. */
ALWAYS_INLINE slice cut_column(bool counts_characters, const fixed_column *c, const uint8_t *bytes,
                               size_t *at, size_t end, bool *is_null) {
    const size_t begin = c->gap > 0 ? advance(counts_characters, bytes, *at, end, c->gap) : *at;
    *at = advance(counts_characters, bytes, begin, end, c->width);
    *is_null = begin == end;
    return without_padding(bytes + begin, *at - begin);
}

void KERNEL(cut_record)(const width_rule *r, slice record, field *out, size_t count) {
    for (size_t i = 0, at = 0; i < count; i++) {
        bool is_null = false;
        const slice text = cut_column(r->counts_characters, &r->layout.columns.items[i], record.data, &at,
                                      record.length, &is_null);
        out[i] = (field){text, is_null ? FIELD_NULL : FIELD_TEXT, false};
    }
}

slice KERNEL(text_past_fields)(const width_rule *r, slice record) {
    const size_t at = advance(r->counts_characters, record.data, 0, record.length, r->layout.total);
    return without_padding(record.data + at, record.length - at);
}

/* Writes where each cell comes from, and where it goes. Returns whether any is null. */
ALWAYS_INLINE bool measure_cells(bool counts_characters, const fixed_column *columns, const uint8_t *bytes,
                                 const span *spans, const cell_block *cells, uint32_t *restrict sources) {
    uint32_t *restrict ends = cells->starts.items + 1;
    uint8_t *restrict nulls = cells->nulls.data;
    const fixed_column *const after_last = columns + cells->width;
    uint32_t length = 0;
    bool has_nulls = false;
    for (const span *row = spans, *stop = spans + cells->rows; row < stop; row++) {
        const size_t end = row->end;
        size_t at = row->begin;
        bool is_null = false;
        for (const fixed_column *c = columns; c < after_last; c++) {
            const slice text = cut_column(counts_characters, c, bytes, &at, end, &is_null);
            *sources++ = (uint32_t)(text.data - bytes);
            *ends++ = length += (uint32_t)text.length + 1;
            *nulls++ = is_null;
        }
        has_nulls |= is_null;
    }
    return has_nulls;
}

static bool is_ascii(const uint8_t *bytes, size_t at, size_t end) {
    uint64_t high = 0;
    for (; at < end && high == 0; at += BLOCK) {
        high = block_high(block_load(bytes + at));
    }
    return high == 0;
}

void KERNEL(cut_cells)(const width_rule *r, const uint8_t *bytes, const span *spans, cell_block *cells) {
    const fixed_column *columns = r->layout.columns.items;
    const size_t count = cells->rows * cells->width;
    uint32_t *const sources = (uint32_t *)(void *)cells->masks.data;
    const bool has_nulls = r->counts_characters && !is_ascii(bytes, spans->begin, spans[cells->rows - 1].end)
                               ? measure_cells(true, columns, bytes, spans, cells, sources)
                               : measure_cells(false, columns, bytes, spans, cells, sources);
    const uint8_t *last_null = has_nulls ? memrchr(cells->nulls.data, 1, count) : NULL;
    cells->nulls.length = last_null != NULL ? (size_t)(last_null + 1 - cells->nulls.data) : 0;
    const uint32_t *const starts = cells->starts.items;
    uint8_t *const text = cells->text.data;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *from = bytes + sources[i];
        uint8_t *to = text + starts[i];
        uint8_t *const end = text + starts[i + 1] - 1;
        do {
            block_store(to, block_load(from));
            from += BLOCK;
        } while ((to += BLOCK) < end);
        *end = '\n';
    }
    cells->text.length = starts[count];
}
