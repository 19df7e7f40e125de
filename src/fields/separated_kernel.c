#include "fields/separated_kernel.h"

#include "simd/block.h"

/* SPECIAL says whether it holds an escape or a doubled quote. */
ALWAYS_INLINE field column_between(int quote, slice row, size_t begin, size_t end, bool special) {
    size_t quotes = !special & (end > begin) & (row.data[begin] == quote);
    return (field){{row.data + begin + quotes, end - begin - 2 * quotes}, FIELD_TEXT, special};
}

/* Parity tells what is quoted, on the same terms as in csv/rows_kernel.c. */
ALWAYS_INLINE size_t split(const csv_dialect *dialect, slice row, field *out, size_t room, bool writes,
                           bool has_escape) {
    const int quote = dialect->quote;
    const uint8_t sep = dialect->sep.data[0];
    const uint64_t has_quotes = quote == CSV_NONE ? 0 : ~(uint64_t)0;
    const bool escapes_seps = dialect->escape != CSV_NONE;
    struct {
        uint64_t escaped, quoted, bound, closing;
    } carry = {.bound = 1};
    size_t count = 0;
    size_t begin = 0;
    bool special = false;
    for (size_t at = 0; at < row.length; at += BLOCK) {
        block b = block_load(row.data + at);
        uint64_t within = mask_prefix(row.length - at);
        uint64_t specials = 0;
        uint64_t escaped = 0;
        if (has_escape) {
            specials =
                block_match(b, escapes_seps ? (uint8_t)dialect->escape : dialect->quote_escape) & within;
            escaped = mask_escaped(specials, &carry.escaped);
        }
        uint64_t seps = block_match(b, sep) & within & ~(escapes_seps ? escaped : 0);
        uint64_t quotes = block_match(b, (uint8_t)quote) & within & has_quotes & ~escaped;
        uint64_t quoted = mask_parity(quotes) ^ carry.quoted;
        carry.quoted = 0 - (quoted >> 63);
        uint64_t after_closing = mask_next(quotes & ~quoted, &carry.closing) & mask_prefix(row.length - at);
        if (UNLIKELY(((quotes & quoted & ~mask_next(seps | quotes, &carry.bound)) |
                      (after_closing & ~(seps | quotes))) != 0)) {
            return 0;
        }
        seps &= ~quoted;
        const size_t count_after = count + mask_count(seps);
        if (!writes || count >= room) {
            count = count_after;
            continue;
        }
        seps = UNLIKELY(count_after > room) ? mask_deposit(mask_prefix(room - count), seps) : seps;
        specials |= after_closing & quotes;
        for (; seps != 0 && (special || specials != 0); seps &= seps - 1) {
            uint64_t before = mask_before_first(seps);
            size_t end = at + mask_first(seps);
            out[count++] = column_between(quote, row, begin, end, special || (specials & before) != 0);
            specials &= ~before;
            special = false;
            begin = end + 1;
        }
        for (; seps != 0; seps &= seps - 1) {
            size_t end = at + mask_first(seps);
            out[count++] = column_between(quote, row, begin, end, false);
            begin = end + 1;
        }
        special |= specials != 0;
        count = count_after;
    }
    if (writes && count < room) {
        out[count] = column_between(quote, row, begin, row.length, special || carry.quoted != 0);
    }
    return carry.quoted == 0 ? count + 1 : 0;
}

size_t KERNEL(split_row)(const csv_dialect *d, slice row, field *out, size_t room) {
    bool has_escape = d->escape != CSV_NONE || d->quote_escape != 0;
    return room == 0    ? split(d, row, NULL, 0, false, has_escape)
           : has_escape ? split(d, row, out, room, true, true)
                        : split(d, row, out, room, true, false);
}
