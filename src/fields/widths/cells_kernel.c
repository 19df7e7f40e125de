/* One pass makes bitmaps of the rows' bytes, a second finds each cell's bounds in them, and a third copies.
 */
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
    if (end - begin <= WINDOW) {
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

/* Writes where each cell comes from, where it goes and whether it is null. Returns whether any is. */
ALWAYS_INLINE bool measure_cells(const fixed_column *columns, bitmaps maps, const span *spans,
                                 const cell_block *cells, uint32_t *restrict sources) {
    uint32_t *restrict ends = cells->starts.items + 1;
    uint8_t *restrict nulls = cells->nulls.data;
    const fixed_column *const after_last = columns + cells->width;
    const size_t base = spans->begin;
    uint32_t length = 0;
    bool has_nulls = false;
    for (const span *row = spans, *stop = spans + cells->rows; row < stop; row++) {
        const size_t end = row->end - base;
        size_t at = row->begin - base;
        for (const fixed_column *c = columns; c < after_last; c++) {
            const size_t begin = c->gap > 0 ? advance(maps.starts, at, end, c->gap) : at;
            at = advance(maps.starts, begin, end, c->width);
            const span cell = without_padding(maps.text, begin, at);
            *sources++ = cell.begin;
            *ends++ = length += cell.end - cell.begin + 1;
            *nulls++ = begin == end;
        }
        has_nulls |= nulls[-1];
    }
    return has_nulls;
}

/* It goes by each column's width where it can, since that is easier to predict than a cell's length. */
static void copy_cells(const fixed_column *columns, const uint8_t *bytes, const uint32_t *sources,
                       cell_block *cells) {
    enum { SHORT = 16 };
    const fixed_column *const after_last = columns + cells->width;
    const uint32_t *starts = cells->starts.items;
    uint8_t *const text = cells->text.data;
    for (size_t rows = cells->rows; rows > 0; rows--) {
        for (const fixed_column *c = columns; c < after_last; c++, starts++) {
            const uint8_t *from = bytes + *sources++;
            uint8_t *to = text + starts[0];
            uint8_t *const end = text + starts[1] - 1;
            if (c->width <= SHORT && end - to <= SHORT) {
                memcpy(to, from, SHORT);
            } else {
                const uint8_t *const stop =
                    to + max_size(min_size(c->width, 3 * (size_t)BLOCK), (size_t)(end - to));
                do {
                    block_store(to, block_load(from));
                    from += BLOCK;
                } while ((to += BLOCK) < stop);
            }
            *end = '\n';
        }
    }
    cells->text.length = *starts;
}

recut_status KERNEL(cut_cells)(const width_rule *r, const uint8_t *bytes, const span *spans, size_t count,
                               cell_block *cells, recut_error *err) {
    const size_t length = spans[count - 1].end - spans->begin;
    const size_t total = count * cells->width;
    const size_t map_bytes = (length / BLOCK + 2) * sizeof(uint64_t);
    TRY(buffer_reserve(&cells->text, length + total, err));
    TRY(buffer_reserve(&cells->nulls, total, err));
    TRY(buffer_reserve(&cells->masks, 2 * map_bytes + total * sizeof(uint32_t), err));
    const bitmaps maps = {cells->masks.data, cells->masks.data + map_bytes};
    uint32_t *const sources = (uint32_t *)(void *)(maps.starts + map_bytes);
    const fixed_column *columns = r->layout.columns.items;
    cells->rows = count;
    const bool counts_bytes = fill_bitmaps(bytes + spans->begin, length, maps) || !r->counts_characters;
    const bool has_nulls = counts_bytes
                               ? measure_cells(columns, (bitmaps){maps.text, NULL}, spans, cells, sources)
                               : measure_cells(columns, maps, spans, cells, sources);
    const uint8_t *last_null = has_nulls ? memrchr(cells->nulls.data, 1, total) : NULL;
    cells->nulls.length = last_null != NULL ? (size_t)(last_null + 1 - cells->nulls.data) : 0;
    copy_cells(columns, bytes + spans->begin, sources, cells);
    return RECUT_OK;
}
