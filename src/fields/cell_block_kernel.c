#include "fields/cell_block_kernel.h"

#include "simd/block.h"

/* The separator that ends each row of some files starts no column. */
ALWAYS_INLINE size_t end_of_row(const csv_dialect *d, const uint8_t *bytes, span row, bool has_trailing) {
    return row.end - (has_trailing && row.end > row.begin && bytes[row.end - 1] == d->sep.data[0]);
}

/* For now, KEPT has the first byte of each row and ENDS the byte after its last. Returns the number of rows
 * that have a byte between them. */
ALWAYS_INLINE size_t mark_rows(const csv_dialect *d, const uint8_t *bytes, const span *spans, size_t count,
                               bool has_trailing, cell_masks *masks) {
    const size_t base = spans[0].begin;
    memset(masks, 0, ((spans[count - 1].end - base) / BLOCK + 1) * sizeof *masks);
    for (size_t i = 0; i < count; i++) {
        if (UNLIKELY(i > 0 && spans[i].begin <= spans[i - 1].end)) {
            return i;
        }
        size_t begin = spans[i].begin - base;
        size_t end = end_of_row(d, bytes, spans[i], has_trailing) - base;
        masks[begin / BLOCK].kept |= (uint64_t)1 << begin % BLOCK;
        masks[end / BLOCK].ends |= (uint64_t)1 << end % BLOCK;
    }
    return count;
}

/* Parity tells what is quoted, on the same terms as in csv/rows_kernel.c. Returns the place of the first
 * doubt, or one past LENGTH.
 *
 *   bytes  a,"b""c"$$   ($ is a line end)
 *   kept   11.1.11.1.
 *   ends   .1......1. */
ALWAYS_INLINE size_t mark_cells(const csv_dialect *d, const uint8_t *bytes, size_t length,
                                cell_masks *masks) {
    const uint8_t sep = d->sep.data[0];
    const uint8_t quote = (uint8_t)d->quote;
    const uint64_t has_quotes = d->quote == CSV_NONE ? 0 : ~(uint64_t)0;
    struct {
        uint64_t within, quoted, bound, closing;
    } carry = {0};
    size_t count = 0;
    for (size_t at = 0; at <= length; at += BLOCK, masks++) {
        const block b = block_load(bytes + at);
        const uint64_t row_begins = masks->kept;
        const uint64_t row_ends = masks->ends;
        const uint64_t within = mask_parity(row_begins ^ row_ends) ^ carry.within;
        carry.within = 0 - (within >> 63);
        const uint64_t seps = block_match(b, sep) & within;
        const uint64_t quotes = block_match(b, quote) & within & has_quotes;
        const uint64_t quoted = mask_parity(quotes) ^ carry.quoted;
        carry.quoted = 0 - (quoted >> 63);
        const uint64_t after_closing = mask_next(quotes & ~quoted, &carry.closing);
        const uint64_t doubts = (quotes & quoted & ~(mask_next(seps | quotes, &carry.bound) | row_begins)) |
                                (after_closing & ~(seps | quotes | row_ends)) | (row_ends & quoted);
        const uint64_t ends = (seps & ~quoted) | row_ends;
        *masks = (cell_masks){(within & ~(quotes & ~after_closing)) | row_ends, ends, count};
        count += mask_count(ends);
        if (UNLIKELY(doubts != 0)) {
            return at + mask_first(doubts);
        }
    }
    return length + 1;
}

ALWAYS_INLINE size_t find(const csv_dialect *d, const uint8_t *bytes, const span *spans, size_t count,
                          size_t width, bool has_trailing, cell_masks *masks) {
    const size_t base = spans[0].begin;
    count = mark_rows(d, bytes, spans, count, has_trailing, masks);
    const size_t sound = mark_cells(d, bytes + base, spans[count - 1].end - base, masks);
    for (size_t i = 0, due = width - 1; i < count; i++, due += width) {
        const size_t end = end_of_row(d, bytes, spans[i], has_trailing) - base;
        const cell_masks *m = &masks[end / BLOCK];
        if (UNLIKELY(end >= sound ||
                     m->ends_before + mask_count(m->ends & mask_prefix(end % BLOCK)) != due)) {
            return i;
        }
    }
    return count;
}

size_t KERNEL(find_cells)(const csv_dialect *d, const uint8_t *bytes, const span *spans, size_t count,
                          size_t width, cell_masks *masks) {
    return d->trailing_sep ? find(d, bytes, spans, count, width, true, masks)
                           : find(d, bytes, spans, count, width, false, masks);
}

void KERNEL(pack_cells)(const uint8_t *bytes, const cell_masks *masks, cell_block *cells) {
    const size_t total = cells->rows * cells->width;
    uint32_t *const starts = cells->starts.items;
    uint8_t *const text = cells->text.data;
    size_t length = 0;
    for (size_t count = 0; count < total; bytes += BLOCK, masks++) {
        const uint64_t kept = masks->kept;
        const uint64_t ends = masks->ends;
        if (kept == ~(uint64_t)0) {
            block_store(text + length, block_load(bytes));
        } else {
            block_pack(bytes, kept, text + length);
        }
        mask_positions(mask_extract(ends, kept), (uint32_t)length + 1, starts + count + 1);
        count += mask_count(ends);
        length += mask_count(kept);
    }
    cells->text.length = starts[total];
    /* What follows a record may be any byte. */
    for (size_t end = cells->width, width = cells->width; end <= total; end += width) {
        text[starts[end] - 1] = '\n';
    }
}

/* The bit for the end of cell INDEX, in the masks that *AT is moved on to. */
ALWAYS_INLINE uint64_t seek_end(const cell_masks *masks, size_t *at, size_t index) {
    while (masks[*at].ends_before + mask_count(masks[*at].ends) <= index) {
        ++*at;
    }
    return mask_deposit((uint64_t)1 << (index - masks[*at].ends_before), masks[*at].ends);
}

void KERNEL(pack_chosen_cells)(const uint8_t *bytes, const cell_masks *masks, size_t width,
                               cell_block *cells) {
    uint32_t *start = cells->starts.items;
    uint8_t *const text = cells->text.data;
    size_t length = 0;
    size_t at = 0;
    for (size_t row = 0; row < cells->rows; row++) {
        for (size_t i = 0; i < cells->width; i++) {
            const size_t index = row * width + cells->chosen.items[i];
            uint64_t within = index > 0 ? 0 - (seek_end(masks, &at, index - 1) << 1) : ~(uint64_t)0;
            for (uint64_t end = 0; end == 0; at += end == 0, within = ~(uint64_t)0) {
                end = masks[at].ends & within;
                const uint64_t kept = masks[at].kept & within & (end ^ (end - 1));
                block_pack(bytes + at * BLOCK, kept, text + length);
                length += mask_count(kept);
            }
            text[length - 1] = '\n';
            *++start = (uint32_t)length;
        }
    }
    cells->text.length = length;
}
