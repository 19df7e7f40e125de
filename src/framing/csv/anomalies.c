#include "framing/csv/anomalies.h"

#include "base/escape.h"
#include "framing/line_walk.h"
#include "options/warn.h"

#include <inttypes.h>

enum { SWALLOWING_QUOTE = ANOMALY_OWN, TEXT_AFTER_QUOTE, EMPTY_LINE };

typedef struct {
    bool hold_sep, have_text_after;
} quoted_fields;

static size_t after_spaces(slice bytes, size_t at, size_t end) {
    while (at < end && bytes.data[at] == ' ') {
        at++;
    }
    return at;
}

/* The separator is one byte. */
static bool holds_sep(const csv_dialect *d, slice row, size_t at, size_t end) {
    while (at < end && row.data[at] != d->sep.data[0]) {
        at += row.data[at] == d->escape ? 2 : 1;
    }
    return at < end;
}

static quoted_fields survey_quotes(const csv_dialect *d, slice row) {
    quoted_fields found = {false, false};
    csv_field field = {.ending = CSV_AT_SEP};
    while (field.ending == CSV_AT_SEP) {
        size_t at = field.next;
        field = csv_read_field(d, row, at, true);
        at = after_spaces(row, at, field.end);
        if (at < field.end && row.data[at] == d->quote) {
            size_t close = csv_find_closing_quote(d, row, at + 1);
            found.hold_sep |= holds_sep(d, row, at + 1, close);
            found.have_text_after |= after_spaces(row, close + 1, field.end) < field.end;
        }
    }
    return found;
}

/* Whether most lines of ROW would be rows like its first, if quotes were text. Two such lines are evidence if
 * they have the file's WIDTH, and three if they are wider. Lines that start with a tab are more likely
 * indented text. */
static bool lines_look_like_rows(const csv_dialect *d, slice row, size_t width) {
    csv_dialect unquoted = *d;
    unquoted.quote = CSV_NONE;
    unquoted.comment = (slice){0};
    csv_row first = csv_read_row(&unquoted, row, 0, true, row.length);
    size_t lines = 1;
    size_t alike = 1;
    for (csv_row line = first; line.next < row.length;) {
        line = csv_read_row(&unquoted, row, line.next, true, row.length);
        lines += line.kind != ROW_BLANK;
        alike += line.kind != ROW_BLANK && line.fields == first.fields && line.starts_filled;
    }
    return first.fields > 1 && first.fields >= width && alike >= (first.fields == width ? 2 : 3) &&
           2 * alike > lines;
}

static slice text_of_row(const uint8_t *window, csv_row row) {
    return (slice){window + row.begin, row.end - row.begin};
}

static void note_quotes(const framing *f, scan *s, csv_row row) {
    const csv_dialect *d = &f->dialect;
    slice text = text_of_row(s->bytes, row);
    quoted_fields quoted = survey_quotes(d, text);
    if (quoted.hold_sep && lines_look_like_rows(d, text, f->columns + d->trailing_sep)) {
        scan_stats_note(&s->found->stats, SWALLOWING_QUOTE, row.begin);
    }
    if (quoted.have_text_after) {
        scan_stats_note(&s->found->stats, TEXT_AFTER_QUOTE, row.begin);
    }
}

void csv_note_row(const framing *f, scan *s, csv_row row) {
    scan_stats *stats = &s->found->stats;
    if (row.kind != ROW_BLANK) {
        stats->gap = (closing_gap){.follows_record = true};
    } else if (f->columns == 1 && !row.is_comment) {
        scan_stats_note(stats, EMPTY_LINE, row.begin);
        stats->gap.lines++;
    }
    if (row.kind == ROW_WHOLE && f->dialect.quotes_may_be_text) {
        note_quotes(f, s, row);
    }
}

/* Nothing but line ends lies between such rows, and their quotes need no word. */
void csv_note_plain_rows(const framing *f, scan *s, const span *rows, size_t count) {
    slice window = scan_window(s);
    size_t length = rows[count - 1].end - rows[0].begin;
    bool may_have_gaps =
        f->columns == 1 && count_line_ends[f->isa](window.data + rows[0].begin, length, false) >= count;
    for (size_t i = 1; may_have_gaps && i < count; i++) {
        for (size_t at = after_line_end(window, rows[i - 1].end); at < rows[i].begin;
             at = after_line_end(window, at)) {
            scan_stats_note(&s->found->stats, EMPTY_LINE, at);
        }
    }
    s->found->stats.gap = (closing_gap){.follows_record = true};
}

void csv_check_header_quotes(const framing *f, const file_head *head, csv_row header) {
    const csv_dialect *d = &f->dialect;
    slice text = text_of_row(head->bytes.data, header);
    if (d->quotes_may_be_text && survey_quotes(d, text).hold_sep &&
        lines_look_like_rows(d, text, header.fields)) {
        WARN(f->options, HEADER_SWALLOWS_ROWS, head->file);
    }
}

static const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

void csv_report_anomalies(const framing *f, scan_stats stats, const char *file) {
    anomaly a = stats.anomalies[SWALLOWING_QUOTE];
    if (a.count > 0) {
        WARN(f->options, QUOTE_SWALLOWS_ROWS, file, a.count, plural(a.count), anomaly_place(a).text);
    }
    a = stats.anomalies[TEXT_AFTER_QUOTE];
    if (a.count > 0) {
        WARN(f->options, TEXT_AFTER_QUOTE, file, a.count, plural(a.count), anomaly_place(a).text);
    }
    /* Those that end the file are an editor's. */
    a = stats.anomalies[EMPTY_LINE];
    a.count -= stats.gap.lines;
    if (a.count > 0) {
        WARN(f->options, EMPTY_LINES, file, a.count, plural(a.count), anomaly_place(a).text);
    }
}
