/* One pass makes bitmaps of the rows' bytes, and a second finds each cell's bounds in them and copies it. */
#include "fields/widths/cells_kernel.h"

#include "base/platform/byte_order.h"
#include "fields/widths/masks.h"

/* So many bits are looked at together. One load holds them wherever they start, and so does a double. */
enum { WINDOW = 52 };

typedef struct {
    uint8_t *text, *starts;
} bitmaps;

/* Returns whether every byte is a character. */
static bool fill_bitmaps(const uint8_t *bytes, size_t length, bitmaps maps) {
    uint64_t carry = 0;
    uint64_t all_starts = ~(uint64_t)0;
    for (size_t at = 0; at <= length + BLOCK; at += BLOCK) {
        const block b = block_load(bytes + at);
        const uint64_t starts = character_starts_of(b, &carry);
        memcpy(maps.text + at / 8, &(uint64_t){little_endian64(text_of(b))}, sizeof(uint64_t));
        memcpy(maps.starts + at / 8, &(uint64_t){little_endian64(starts)}, sizeof(uint64_t));
        all_starts &= starts;
    }
    return all_starts == ~(uint64_t)0;
}

/* COUNT is at most WINDOW. */
ALWAYS_INLINE uint64_t bits_at(const uint8_t *bitmap, size_t at, size_t count) {
    uint64_t bits;
    memcpy(&bits, bitmap + at / 8, sizeof bits);
    return little_endian64(bits) >> at % 8 & (((uint64_t)1 << count) - 1);
}

/* The place after the last of BITS, or 0. An exponent tells it sooner than BSR does on AMD's processors. */
ALWAYS_INLINE size_t end_of_bits(uint64_t bits) {
    enum { FRACTION_BITS = 52, BIAS = 1023 };
    const double number = (double)(int64_t)(2 * bits + 1);
    uint64_t stored;
    memcpy(&stored, &number, sizeof stored);
    return (stored >> FRACTION_BITS) - BIAS;
}

/* The place that lies WIDTH after AT, or else END. STARTS is NULL to count bytes. */
ALWAYS_INLINE size_t advance(const uint8_t *starts, size_t at, size_t end, size_t width) {
    if (starts == NULL) {
        return min_size(at + width, end);
    }
    /* The character at AT is passed, since a row's first byte starts one whatever came before it. */
    for (at++, width--; at < end; at += WINDOW) {
        const uint64_t bits = bits_at(starts, at, WINDOW);
        if (width < mask_count(bits)) {
            return min_size(at + mask_first(mask_deposit((uint64_t)1 << width, bits)), end);
        }
        width -= mask_count(bits);
    }
    return end;
}

ALWAYS_INLINE span without_padding(const uint8_t *text, size_t begin, size_t end) {
    if (!UNLIKELY(end - begin > WINDOW)) {
        const uint64_t bits = bits_at(text, begin, end - begin);
        const size_t last = end_of_bits(bits);
        return (span){(uint32_t)(begin + min_size(mask_first_or_any(bits), last)), (uint32_t)(begin + last)};
    }
    size_t first = end;
    size_t last = begin;
    for (size_t at = begin; at < end; at += WINDOW) {
        const uint64_t bits = bits_at(text, at, min_size(end - at, WINDOW));
        const size_t is_blank = 0 - (size_t)(bits == 0);
        first = min_size(first, (at + mask_first_or_any(bits)) | is_blank);
        last = max_size(last, (at + end_of_bits(bits)) & ~is_blank);
    }
    return (span){(uint32_t)min_size(first, last), (uint32_t)last};
}

/* It goes by the column's WIDTH where it can, since that is easier to predict than a cell's LENGTH. */
ALWAYS_INLINE void copy_cell(uint8_t *to, const uint8_t *from, size_t length, size_t width) {
    enum { SHORT = BLOCK / 2 };
    if (width <= SHORT && length <= SHORT) {
        memcpy(to, from, SHORT);
    } else {
        size_t at = 0;
        do {
            block_store(to + at, block_load(from + at));
        } while ((at += BLOCK) < max_size(min_size(width, 3 * (size_t)BLOCK), length));
    }
    to[length] = '\n';
}

/* Returns the place after the last null cell, or 0. If rows ARE_FULL, they reach the last column. */
ALWAYS_INLINE size_t cut_rows(const fixed_column *columns, bitmaps maps, bool are_full, const uint8_t *bytes,
                              const span *spans, cell_block *cells) {
    uint32_t *restrict ends = cells->starts.items + 1;
    uint8_t *restrict nulls = cells->nulls.data;
    uint8_t *restrict const text = cells->text.data;
    const fixed_column *const after_last = columns + cells->width;
    const size_t base = spans->begin;
    const uint8_t *after_nulls = nulls;
    size_t length = 0;
    for (const span *row = spans, *stop = spans + cells->rows; row < stop; row++) {
        const size_t end = row->end - base;
        size_t at = row->begin - base;
        for (const fixed_column *c = columns; c < after_last; c++) {
            const size_t width = c->width;
            const size_t begin = are_full     ? at + c->gap
                                 : c->gap > 0 ? advance(maps.starts, at, end, c->gap)
                                              : at;
            at = advance(maps.starts, begin, end, width);
            const span cell = without_padding(maps.text, begin, at);
            copy_cell(text + length, bytes + cell.begin, cell.end - cell.begin, width);
            length += cell.end - cell.begin + 1;
            *ends++ = (uint32_t)length;
            if (!are_full) {
                *nulls++ = begin == end;
            }
        }
        after_nulls = !are_full && nulls[-1] ? nulls : after_nulls;
    }
    cells->text.length = length;
    return (size_t)(after_nulls - cells->nulls.data);
}

static bool all_reach_last_column(const fixed_column *columns, size_t width, const span *spans,
                                  size_t count) {
    size_t last_start = columns[width - 1].gap;
    for (size_t i = 0; i + 1 < width; i++) {
        last_start += columns[i].gap + columns[i].width;
    }
    uint32_t shortest = UINT32_MAX;
    for (size_t i = 0; i < count; i++) {
        const uint32_t length = spans[i].end - spans[i].begin;
        shortest = length < shortest ? length : shortest;
    }
    return shortest > last_start;
}

recut_status KERNEL(cut_cells)(const width_rule *r, const uint8_t *bytes, const span *spans, size_t count,
                               cell_block *cells, recut_error *err) {
    const size_t length = spans[count - 1].end - spans->begin;
    const size_t total = count * cells->width;
    const size_t map_bytes = (length / BLOCK + 2) * sizeof(uint64_t);
    TRY(buffer_reserve(&cells->text, length + total, err));
    TRY(buffer_reserve(&cells->nulls, total, err));
    TRY(buffer_reserve(&cells->masks, 2 * map_bytes, err));
    const bitmaps maps = {cells->masks.data, cells->masks.data + map_bytes};
    const fixed_column *columns = r->layout.columns.items;
    cells->rows = count;
    const bool counts_bytes = fill_bitmaps(bytes + spans->begin, length, maps) || !r->counts_characters;
    const bitmaps of_bytes = {maps.text, NULL};
    bytes += spans->begin;
    cells->nulls.length = !counts_bytes ? cut_rows(columns, maps, false, bytes, spans, cells)
                          : all_reach_last_column(columns, cells->width, spans, count)
                              ? cut_rows(columns, of_bytes, true, bytes, spans, cells)
                              : cut_rows(columns, of_bytes, false, bytes, spans, cells);
    return RECUT_OK;
}
