#include "framing/csv/rows_kernel.h"

#include "simd/block.h"

typedef struct {
    uint8_t sep, quote, escape, comment;
    /* Each is all ones or all zeros. An escape that is only for quotes leaves bounds and line ends alone. */
    uint64_t has_quotes, escapes_bounds, cr_is_data;
    struct {
        uint64_t escaped, quoted, bound, closing, line_end, spaces, filler;
    } carry;
} row_finder;

typedef struct {
    uint64_t begins, ends;
    uint64_t empty; /* the ends of rows that hold only separators and spaces */
} row_bounds;

/* Constants in each copy of the loop, so that a dialect pays only for what it has. */
typedef struct {
    bool escapes, comments;
    bool suspect_quotes; /* a quoted separator may be part of a swallowed row */
} features;

/* While each opening quote follows a separator, a line end or a closing quote, and each closing one is
 * followed by the like, parity tells what is quoted. Returns the doubts.
 *
 *   bytes  a,"b$c"$   ($ is a line end)
 *   quoted ..1111..
 *   ends   .......1 */
ALWAYS_INLINE uint64_t find_bounds(row_finder *f, const uint8_t *bytes, features has, row_bounds *rows) {
    block b = block_load(bytes);
    uint64_t escaped = has.escapes ? mask_escaped(block_match(b, f->escape), &f->carry.escaped) : 0;
    uint64_t quotes = block_match(b, f->quote) & f->has_quotes & ~escaped;
    escaped &= f->escapes_bounds;
    uint64_t line_ends = block_match_either(b, '\r', '\n') & ~escaped;
    uint64_t seps = block_match(b, f->sep) & ~escaped;

    uint64_t quoted = mask_parity(quotes) ^ f->carry.quoted;
    f->carry.quoted = 0 - (quoted >> 63);
    uint64_t bounds = seps | line_ends | quotes;
    uint64_t doubts = (block_match(b, '\r') & escaped) |
                      (quotes & quoted & ~mask_next(bounds, &f->carry.bound)) |
                      (mask_next(quotes & ~quoted, &f->carry.closing) & ~bounds);

    line_ends &= ~quoted;
    uint64_t crs = has.escapes ? block_match(b, '\r') & line_ends & f->cr_is_data : 0;
    doubts |= crs != 0 ? crs & ~block_match(block_load(bytes + 1), '\n') : 0;
    uint64_t after_line_end = mask_next(line_ends, &f->carry.line_end);
    uint64_t begins = after_line_end & ~line_ends;
    uint64_t spaces = block_match(b, ' ');
    *rows =
        (row_bounds){begins, line_ends & ~after_line_end, mask_past(begins, seps | spaces, &f->carry.filler)};
    doubts |= has.suspect_quotes ? seps & quoted : 0;
    doubts |= has.comments ? begins & block_match(b, f->comment) : 0;
    /* Rows of only spaces are dropped. */
    return doubts | (mask_past(begins, spaces, &f->carry.spaces) & line_ends);
}

ALWAYS_INLINE kernel_outcome find_rows(const kernel_run *run, const csv_dialect *d, features has,
                                       uint64_t *empty_rows) {
    row_finder finder = {d->sep.data[0],
                         (uint8_t)d->quote,
                         d->escape != CSV_NONE ? (uint8_t)d->escape : d->quote_escape,
                         d->comment.length > 0 ? d->comment.data[0] : 0,
                         d->quote == CSV_NONE ? 0 : ~(uint64_t)0,
                         d->escape == CSV_NONE ? 0 : ~(uint64_t)0,
                         d->unescapes ? ~(uint64_t)0 : 0,
                         {.bound = 1, .line_end = 1}};
    const uint8_t *bytes = run->bytes;
    const size_t to = run->to;
    span_writer out = span_writer_of(run);
    uint64_t doubts = 0;
    uint64_t empty = 0;
    for (size_t from = run->from; from < to && doubts == 0 && !span_writer_is_full(&out);
         from += STEP_BYTES) {
        row_bounds rows[STEP_BYTES / BLOCK];
        size_t last = 0;
        size_t most = (min_size(to - from, STEP_BYTES) - 1) / BLOCK;
        while ((doubts = find_bounds(&finder, bytes + from + last * BLOCK, has, &rows[last])) == 0 &&
               last < most) {
            last++;
        }
        uint64_t within = mask_prefix(to - from - last * BLOCK);
        doubts &= within;
        rows[last].ends &= within & mask_before_first(doubts);
        for (size_t i = 0; i <= last && !span_writer_is_full(&out); i++) {
            span_writer_put(&out, from + i * BLOCK, rows[i].begins, rows[i].ends);
            empty += mask_count(rows[i].empty & rows[i].ends);
        }
    }
    *empty_rows += empty;
    return (kernel_outcome){(size_t)(out.ended - run->spans), doubts != 0};
}

ALWAYS_INLINE kernel_outcome find_rows_with(const kernel_run *run, const csv_dialect *d, bool comments,
                                            bool suspect_quotes, uint64_t *empty_rows) {
    return d->escape == CSV_NONE && d->quote_escape == 0
               ? find_rows(run, d, (features){false, comments, suspect_quotes}, empty_rows)
               : find_rows(run, d, (features){true, comments, suspect_quotes}, empty_rows);
}

kernel_outcome KERNEL(find_csv_rows)(const kernel_run *run, const csv_dialect *d, uint64_t *empty_rows) {
    if (d->comment.length > 0) {
        return d->quotes_may_be_text ? find_rows_with(run, d, true, true, empty_rows)
                                     : find_rows_with(run, d, true, false, empty_rows);
    }
    return d->quotes_may_be_text ? find_rows_with(run, d, false, true, empty_rows)
                                 : find_rows_with(run, d, false, false, empty_rows);
}
