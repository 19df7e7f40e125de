/* CSV rows. */
#include "base/escape.h"

#include "base/diagnostic.h"
#include "framing/csv/anomalies.h"
#include "framing/csv/head.h"
#include "framing/csv/row.h"
#include "framing/csv/rows_kernel.h"
#include "framing/csv/swallowed_rows.h"
#include "framing/line_walk.h"
#include "framing/signature.h"
#include "options/warn.h"

#include <inttypes.h>

static bool is_spacing(int byte) {
    return byte == ' ' || byte == '\n' || byte == '\r';
}

static recut_status take_quote_escape(const recut_options *o, csv_dialect *d, recut_error *err) {
    int byte = csv_byte_option(&o->quote_escape, CSV_NONE);
    if (byte == CSV_NONE || byte == d->quote) {
        return RECUT_OK;
    }
    if (d->escape != CSV_NONE || d->quote == CSV_NONE) {
        return FAIL_AS(err, QUOTE_ESCAPE_CONFLICTS, NULL);
    }
    if (byte <= ' ' || byte > '~' || d->notable[byte]) {
        return FAIL(err, RECUT_USAGE,
                    OPTION("quote-escape") " must be a printable ASCII character, and not the separator or "
                                           "what ends a row");
    }
    d->quote_escape = (uint8_t)byte;
    return RECUT_OK;
}

static recut_status prepare_csv(framing *f, recut_error *err) {
    const recut_options *o = f->options;
    if (o->header && o->no_header) {
        return FAIL(err, RECUT_USAGE,
                    OPTION("header") " and " OPTION("no-header") " say opposite things; give only one");
    }
    if (o->row_names && o->no_header) {
        return FAIL(err, RECUT_USAGE,
                    OPTION("row-names") " needs a header; leave " OPTION("no-header") " out");
    }
    f->expects_header = !o->no_header;
    csv_dialect *d = &f->dialect;
    *d = (csv_dialect){.quote = csv_byte_option(&o->quote, '"'),
                       .escape = csv_byte_option(&o->escape, o->unescape ? '\\' : CSV_NONE),
                       .unescapes = o->unescape,
                       .row_end = f->delimiter,
                       .comment = buffer_slice(&o->comment)};
    /* Escaping a quote with a quote is what every dialect does. */
    d->escape = d->escape == d->quote ? CSV_NONE : d->escape;
    csv_dialect_set_sep(d, o->sep.data != NULL ? buffer_slice(&o->sep) : slice_of(","));
    if (is_spacing(d->quote) || is_spacing(d->escape)) {
        return FAIL(err, RECUT_USAGE,
                    OPTION("quote") " and " OPTION("escape") " cannot be a space or a line end");
    }
    TRY(take_quote_escape(o, d, err));
    if (d->unescapes && d->escape == CSV_NONE) {
        return FAIL_AS(err, UNESCAPE_CONFLICTS, NULL);
    }
    slice row_end = d->row_end.text;
    if (row_end.length > 0 && (row_end.data[0] == d->quote || row_end.data[0] == d->escape)) {
        return FAIL(err, RECUT_USAGE,
                    OPTION("record-delimiter") " cannot start with the quote or the escape");
    }
    size_t length = 0;
    if (csv_find_row_end(d, d->sep, 0, true, &length) < d->sep.length) {
        return FAIL(err, RECUT_USAGE, OPTION("sep") " cannot hold what ends a row");
    }
    if (csv_find_comment_end(d, d->comment, 0, true, &length) < d->comment.length) {
        return FAIL(err, RECUT_USAGE, OPTION("comment") " cannot hold what ends a line or a row");
    }
    return RECUT_OK;
}

static bool kernel_suits(const csv_dialect *d) {
    return d->sep.length == 1 && d->row_end.text.length == 0;
}

/* The kernel stops short of the window's last byte, so that the byte after a CR is always known. */
static recut_status take_plain_rows(const framing *f, scan *s, kernel_pace *pace, recut_error *err) {
    kernel_run run;
    TRY(kernel_run_open(&run, f, s, min_size(s->stop, s->length - 1), err));
    kernel_outcome outcome = find_csv_rows[f->isa](&run, &f->dialect, &s->found->stats.empty_rows);
    kernel_pace_note(pace, outcome);
    if (outcome.records > 0) {
        s->at = after_line_end(scan_window(s), kernel_run_take(&run, outcome, s->found));
        csv_note_plain_rows(f, s, run.spans, outcome.records);
    }
    return RECUT_OK;
}

/* RECUT_END if the window ends too soon to tell where reading resumes. */
static recut_status take_bad_row(const framing *f, scan *s, csv_row row, recut_error *err) {
    bad_stretch bad = csv_describe_row(f, s->bytes, row);
    if (!scan_recovers(f, s)) {
        return scan_halt(s, bad, err);
    }
    size_t length = 0;
    size_t end = csv_find_row_end(&f->dialect, scan_window(s), row.begin, s->final, &length);
    if (length == DELIMITER_UNDECIDED && end - row.begin <= f->max_record) {
        return RECUT_END;
    }
    s->found->stats.found |= length != 0;
    csv_note_row(f, s, row);
    return scan_set_aside(f, s, bad, (resumption){end, end + length, row.end - row.begin}, err);
}

static csv_row read_row(const framing *f, const scan *s) {
    size_t cut_short = s->final ? delimiter_cut_short(f->options, slice_from(scan_window(s), s->at)) : 0;
    slice before = {s->bytes, s->length - cut_short};
    if (cut_short > 0 && s->at < before.length) {
        csv_row last = csv_read_row(&f->dialect, before, s->at, true, f->max_record);
        if (last.kind == ROW_WHOLE && last.end == before.length) {
            last.next = s->length;
            return last;
        }
    }
    return csv_read_row(&f->dialect, scan_window(s), s->at, s->final, f->max_record);
}

static bool swallows_rows(const framing *f, const scan *s, csv_row row) {
    const csv_dialect *d = &f->dialect;
    slice text = {s->bytes + row.begin, row.end - row.begin};
    return d->quotes_may_be_text &&
           csv_quotes_swallow_rows(d, text, row.fields, f->columns + d->trailing_sep);
}

static recut_status take_row(const framing *f, scan *s, recut_error *err) {
    csv_row row = read_row(f, s);
    switch (row.kind) {
    case ROW_WHOLE:
        if (swallows_rows(f, s, row)) {
            return scan_halt(s, BAD_RECORD(QUOTE_SWALLOWS_ROWS, row.begin, row.end), err);
        }
        s->found->stats.found = row.next > row.end || s->found->stats.found;
        s->found->stats.empty_rows += row.filled == 0;
        csv_note_row(f, s, row);
        return scan_add(s, row.begin, row.end, row.next, err);
    case ROW_BLANK:
        s->found->stats.found |= row.next > row.end && !row.is_comment;
        csv_note_row(f, s, row);
        s->at = row.next;
        return RECUT_OK;
    case ROW_UNSETTLED:
        return RECUT_END;
    default:
        return take_bad_row(f, s, row, err);
    }
}

static recut_status scan_csv(const framing *f, scan *s, recut_error *err) {
    recut_status status = RECUT_OK;
    kernel_pace pace = {0};
    while (status == RECUT_OK && scan_goes_on(s)) {
        if (kernel_suits(&f->dialect) && !is_line_end(s->bytes[s->at]) && kernel_pace_allows(&pace)) {
            TRY(take_plain_rows(f, s, &pace, err));
        }
        status = scan_goes_on(s) ? take_row(f, s, err) : RECUT_OK;
    }
    return status == RECUT_END ? RECUT_OK : status;
}

static bool is_bound(const csv_dialect *d, uint8_t byte) {
    slice row_end = d->row_end.text;
    return d->notable[byte] || byte == d->sep.data[d->sep.length - 1] ||
           (row_end.length > 0 && byte == row_end.data[row_end.length - 1]);
}

static bool is_unescaped_quote(const csv_dialect *d, const guess *g, size_t at) {
    return g->bytes[at] == d->quote &&
           (at == 0 || g->bytes[at - 1] != (d->quote_escape != 0 ? d->quote_escape : d->escape));
}

/* The first quote that plainly opens a field is outside quotes, so the number before it tells. */
static bool starts_in_quotes(const framing *f, const guess *g) {
    const csv_dialect *d = &f->dialect;
    marks quotes;
    marks_open(&quotes, find_bytes[f->isa], (byte_pair){.first = {(uint8_t)d->quote}},
               (slice){g->bytes, g->length - 1}, g->from);
    bool odd = false;
    for (size_t at = 0; marks_next(&quotes, &at);) {
        uint8_t after = g->bytes[at + 1];
        if (at > 0 && is_unescaped_quote(d, g, at) && is_bound(d, g->bytes[at - 1]) && !is_bound(d, after) &&
            after != d->quote) {
            return odd;
        }
        odd ^= is_unescaped_quote(d, g, at);
    }
    return false;
}

static guess_quality guess_csv(const framing *f, guess *g) {
    const csv_dialect *d = &f->dialect;
    bool quoted = d->quote != CSV_NONE && starts_in_quotes(f, g);
    for (size_t at = g->from; at < g->length;) {
        size_t length = 0;
        size_t end = csv_find_row_end(d, (slice){g->bytes, g->length}, at, false, &length);
        if (length == DELIMITER_UNDECIDED) {
            break;
        }
        for (; at < end; at++) {
            quoted ^= is_unescaped_quote(d, g, at);
        }
        at += length;
        if (!quoted && (end == 0 || g->bytes[end - 1] != d->escape)) {
            g->cut = at;
            return GUESS_LIKELY;
        }
    }
    return GUESS_NONE;
}

static recut_status check_csv_at_end(const framing *f, scan_stats stats, const char *file, recut_error *err) {
    csv_report_anomalies(f, stats, file);
    if (stats.found == 0 && f->delimiter.text.length > 0) {
        return framing_delimited.check_at_end(f, stats, file, err);
    }
    return RECUT_OK;
}

static bool keeps_lone_cr(const framing *f) {
    return f->dialect.unescapes && f->delimiter.text.length == 0;
}

static uint64_t mix_dialect(const framing *f, uint64_t hash) {
    hash = signature_mix_text(hash, f->dialect.sep);
    hash = signature_mix_number(hash, (uint64_t)f->dialect.quote);
    hash = signature_mix_number(hash, (uint64_t)f->dialect.escape);
    hash = signature_mix_number(hash, !f->expects_header);
    hash = f->dialect.quote_escape != 0 ? signature_mix_number(hash, f->dialect.quote_escape) : hash;
    return keeps_lone_cr(f) ? signature_mix_text(hash, slice_of("unescape")) : hash;
}

/* The line ends after a row, short of a CR that is data. */
static size_t ending_length(const framing *f, slice gap) {
    size_t length = 0;
    while (length < gap.length && is_line_end(gap.data[length]) &&
           !(keeps_lone_cr(f) && gap.data[length] == '\r' &&
             !starts_with(slice_from(gap, length), slice_of("\r\n")))) {
        length++;
    }
    return length;
}

static const char *obstacle_after(const framing *f, slice record, slice ending) {
    uint8_t last = record.data[record.length - 1];
    bool is_open = ending.length == 0 && (last == f->dialect.escape || last == '\r');
    return is_open ? "the row before it ends in an escape, which would take in a line end" : NULL;
}

const framing_type framing_csv = {
    .name = "csv",
    .extensions = NAMES("csv", "tsv"),
    .bound_options = NAMES("record-delimiter", "exact", "no-header", "quote", "escape", "sep", "comment"),
    .field_options = NAMES("header", "row-names", "null", "unescape", "quote-escape"),
    .part_extension = "csv",
    .prepare = prepare_csv,
    .read_head = csv_read_head,
    .extend_signature = mix_dialect,
    .scan = scan_csv,
    .guess = guess_csv,
    .check_at_end = check_csv_at_end,
    .ending_length = ending_length,
    .parts.obstacle_after = obstacle_after};
