#include "framing/csv/rows_kernel.h"

#include "simd/block.h"

/* While each opening quote follows a separator, a line end or a closing quote, and each closing one is
 * followed by the like, parity tells what is quoted. bytes  a,"b$c"$   ($ is a line end) quoted ..1111.. ends
 * .......1 */
ALWAYS_INLINE kernel_outcome find_rows(const kernel_run *run, const csv_dialect *d, bool escapes) {
    const uint8_t sep = d->sep.data[0];
    const uint8_t quote = (uint8_t)d->quote;
    const uint8_t escape = (uint8_t)d->escape;
    const uint64_t has_quotes = d->quote == CSV_NONE ? 0 : ~(uint64_t)0;
    const uint8_t *bytes = run->bytes;
    const size_t to = run->to;
    struct {
        uint64_t escaped, quoted, bound, closing, line_end, filler;
    } carry = {.bound = 1, .line_end = 1};
    span_writer out = span_writer_of(run);
    uint64_t doubts = 0;
    for (size_t at = run->from; at < to && doubts == 0 && !span_writer_is_full(&out); at += BLOCK) {
        block b = block_load(bytes + at);
        uint64_t escaped = escapes ? mask_escaped(block_match(b, escape), &carry.escaped) : 0;
        uint64_t crs = block_match(b, '\r');
        uint64_t line_ends = (crs | block_match(b, '\n')) & ~escaped;
        uint64_t quotes = block_match(b, quote) & has_quotes & ~escaped;
        uint64_t seps = block_match(b, sep) & ~escaped;

        uint64_t quoted = mask_parity(quotes) ^ carry.quoted;
        carry.quoted = 0 - (quoted >> 63);
        uint64_t bounds = seps | line_ends | quotes;
        doubts = (crs & escaped) | (quotes & quoted & ~mask_next(bounds, &carry.bound)) |
                 (mask_next(quotes & ~quoted, &carry.closing) & ~bounds);

        line_ends &= ~quoted;
        uint64_t after_line_end = mask_next(line_ends, &carry.line_end);
        uint64_t begins = after_line_end & ~line_ends;
        uint64_t ends = line_ends & ~after_line_end;
        /* Rows of only spaces and separators are dropped or counted. */
        doubts |= mask_past(begins, seps | block_match(b, ' '), &carry.filler) & line_ends;

        if (UNLIKELY(doubts != 0 || to - at < BLOCK)) {
            doubts &= mask_prefix(to - at);
            ends &= mask_prefix(to - at) & mask_before_first(doubts);
        }
        span_writer_put(&out, at, begins, ends);
    }
    return (kernel_outcome){(size_t)(out.ended - run->spans), doubts != 0};
}

kernel_outcome KERNEL(find_csv_rows)(const kernel_run *run, const csv_dialect *d) {
    return d->escape == CSV_NONE ? find_rows(run, d, false) : find_rows(run, d, true);
}
