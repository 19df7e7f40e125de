#include "framing/csv/head.h"

#include "base/escape.h"
#include "base/os.h"
#include "framing/csv/row.h"
#include "framing/line_walk.h"

#include <stdlib.h>
#include <strings.h>

enum { SAMPLE_BYTES = 64 * 1024, LONGEST_SEP_LINE = 16 };

/* A separator outlasts the head that names it. */
static slice lasting_byte(uint8_t byte) {
#define FOUR(n) (n), (n) + 1, (n) + 2, (n) + 3
#define SIXTEEN(n) FOUR(n), FOUR((n) + 4), FOUR((n) + 8), FOUR((n) + 12)
#define SIXTY_FOUR(n) SIXTEEN(n), SIXTEEN((n) + 16), SIXTEEN((n) + 32), SIXTEEN((n) + 48)
    static const uint8_t every_byte[256] = {SIXTY_FOUR(0), SIXTY_FOUR(64), SIXTY_FOUR(128), SIXTY_FOUR(192)};
    return (slice){&every_byte[byte], 1};
}

/* Takes a first line such as sep=; or "sep=;", and returns what it names; empty if there is none. */
static slice read_sep_line(file_head *head) {
    slice line = {head->bytes.data, 0};
    while (line.length < min_size(head->bytes.length, LONGEST_SEP_LINE) &&
           !is_line_end(line.data[line.length])) {
        line.length++;
    }
    size_t next = line.length < head->bytes.length ? after_line_end(head->bytes, line.length) : line.length;
    size_t quotes = line.length >= 2 && line.data[0] == '"' && line.data[line.length - 1] == '"';
    size_t prefix = strlen("sep=");
    if (line.length == LONGEST_SEP_LINE || line.length <= prefix + 2 * quotes ||
        strncasecmp((const char *)line.data + quotes, "sep=", prefix) != 0) {
        return (slice){0};
    }
    head->declares_sep = true;
    head->length = next;
    slice sep = {line.data + quotes + prefix, line.length - prefix - 2 * quotes};
    return slice_equal(sep, slice_of("\\t")) ? slice_of("\t") : sep;
}

/* The share of the rows that have the commonest number of fields above one. */
typedef struct {
    size_t even, rows;
} evenness;

/* ROWS_WITH has room for any number of fields. */
static evenness measure(const csv_dialect *d, slice sample, bool final, uint32_t *rows_with) {
    memset(rows_with, 0, (sample.length + 2) * sizeof *rows_with);
    evenness e = {0, 0};
    bool divides_first = false;
    for (size_t at = 0; at < sample.length;) {
        csv_row row = csv_read_row(d, sample, at, final, SAMPLE_BYTES);
        if (row.kind == ROW_WHOLE || (row.kind != ROW_BLANK && e.rows == 0)) {
            divides_first |= e.rows == 0 && row.fields > 1;
            rows_with[row.fields]++;
            e.even = row.fields > 1 ? max_size(e.even, rows_with[row.fields]) : e.even;
        }
        e.rows += row.kind != ROW_BLANK && (row.kind != ROW_UNSETTLED || e.rows == 0);
        at = row.next;
    }
    e.even = divides_first || 2 * (size_t)rows_with[1] <= e.rows ? e.even : 0;
    return e;
}

/* *RIVAL is a later separator that does as well, or NULL. */
static recut_status detect_sep(csv_dialect *d, const file_head *head, const char **rival, recut_error *err) {
    static const char candidates[] = ",;\t|";
    slice sample = {head->bytes.data, min_size(head->bytes.length, SAMPLE_BYTES)};
    bool final = head->final && sample.length == head->bytes.length;
    uint32_t *rows_with = os_malloc((sample.length + 2) * sizeof *rows_with);
    if (rows_with == NULL) {
        return FAIL_MEMORY(err);
    }
    const char *chosen = candidates;
    evenness best = {0, 1};
    for (const char *sep = candidates; *sep != '\0'; sep++) {
        if (*sep == d->quote || *sep == d->escape || memchr(sample.data, *sep, sample.length) == NULL) {
            continue;
        }
        csv_dialect_set_sep(d, lasting_byte((uint8_t)*sep));
        evenness e = measure(d, sample, final, rows_with);
        if (e.even * best.rows > best.even * e.rows) {
            best = e;
            chosen = sep;
            *rival = NULL;
        } else if (e.even > 0 && e.even * best.rows == best.even * e.rows && *rival == NULL) {
            *rival = sep;
        }
    }
    free(rows_with);
    csv_dialect_set_sep(d, lasting_byte((uint8_t)*chosen));
    return RECUT_OK;
}

static recut_status settle_sep(framing *f, file_head *head, const char **rival, recut_error *err) {
    csv_dialect *d = &f->dialect;
    slice declared = read_sep_line(head);
    if (f->options->sep.data != NULL) {
        csv_dialect_set_sep(d, buffer_slice(&f->options->sep));
    } else if (declared.length > 1) {
        return FAIL(err, RECUT_USAGE,
                    "%s: the sep= line names more than one byte; give the separator with --sep",
                    ESCAPED(head->file));
    } else if (declared.length == 1 || framing_name_has_extension(head->file, "tsv")) {
        csv_dialect_set_sep(d, lasting_byte(declared.length == 1 ? declared.data[0] : '\t'));
    } else {
        TRY(detect_sep(d, head, rival, err));
    }
    if (d->sep.data[0] == d->quote || d->sep.data[0] == d->escape) {
        return FAIL(err, RECUT_USAGE, "%s: the separator '%s' starts with the quote or the escape",
                    ESCAPED(head->file), ESCAPED_BYTES(d->sep.data, d->sep.length));
    }
    return RECUT_OK;
}

/* The first row from AT on that holds a value, or whatever ends the search; it is blank if there is none. */
static csv_row first_row(const framing *f, const file_head *head, size_t at) {
    csv_row row = {.kind = ROW_BLANK, .next = at};
    while ((row.kind == ROW_BLANK || (row.kind == ROW_WHOLE && row.filled == 0)) &&
           row.next < head->bytes.length) {
        if (row.next - at > f->max_lookahead) {
            return (csv_row){.kind = ROW_STILL_OPEN, .begin = at};
        }
        row = csv_read_row(&f->dialect, head->bytes, row.next, head->final, f->max_record);
    }
    if (row.kind == ROW_BLANK || (row.kind == ROW_WHOLE && row.filled == 0)) {
        row.kind = head->final ? ROW_BLANK : ROW_UNSETTLED;
    }
    return row;
}

static void refuse(file_head *head, bad_stretch bad) {
    head->outcome = HEAD_BAD;
    head->bad = bad;
    head->bad.code = bad.code == RECUT_BAD_RECORD ? RECUT_USAGE : bad.code;
}

/* Among the first rows of the sample, up to any bad one. */
static bool has_wider_row(const framing *f, const file_head *head, csv_row header) {
    enum { ROWS = 100 };
    slice sample = {head->bytes.data, min_size(head->bytes.length, SAMPLE_BYTES)};
    bool final = head->final && sample.length == head->bytes.length;
    csv_row row = header;
    for (size_t rows = 0; rows < ROWS && row.next < sample.length; rows += row.kind == ROW_WHOLE) {
        row = csv_read_row(&f->dialect, sample, row.next, final, f->max_record);
        if (row.kind != ROW_BLANK && (row.kind != ROW_WHOLE || row.fields > header.fields)) {
            return row.kind == ROW_WHOLE;
        }
    }
    return false;
}

static void warn_about_header(const framing *f, const file_head *head, csv_row header, csv_row first) {
    if (header.fields > 1 && header.filled == 1 && header.starts_filled && first.kind == ROW_WHOLE &&
        first.filled > 1) {
        options_warn(f->options,
                     "%s: the header has nothing after its first field; if it is a title, use --skip N",
                     ESCAPED(head->file));
    } else if (has_wider_row(f, head, header)) {
        options_warn(
            f->options,
            "%s: a row has more fields than the header; if other lines stand above the header, use --skip N",
            ESCAPED(head->file));
    }
    if (header.begin == head->length && header.next == header.end && f->delimiter.text.length > 0) {
        options_warn(f->options, "%s: the delimiter '%s' never occurs, so the whole file is the header",
                     ESCAPED(head->file), ESCAPED_BYTES(f->delimiter.text.data, f->delimiter.text.length));
    }
}

static void settle_header(const framing *f, file_head *head, csv_row header) {
    if (header.kind != ROW_WHOLE) {
        refuse(head,
               header.kind == ROW_STILL_OPEN ? bad_too_long(f, header.begin) : csv_describe_row(f, header));
        return;
    }
    csv_row row = first_row(f, head, header.next);
    if (row.kind == ROW_UNSETTLED) {
        head->outcome = HEAD_NEEDS_MORE;
    } else if (row.kind == ROW_WHOLE && row.fields > header.fields) {
        bad_stretch bad =
            bad_record(row.begin, row.end, "the first row has %zu fields, but the header has %zu", row.fields,
                       header.fields);
        bad.advice = "drop a title above the header with --skip N; use --no-header if there is no header, or "
                     "--sep if the separator is another";
        refuse(head, bad);
    } else if (!head->silent) {
        warn_about_header(f, head, header, row);
    }
    head->has_header = true;
    head->header = (span){(uint32_t)header.begin, (uint32_t)header.end};
    head->length = header.next;
}

recut_status csv_read_head(framing *f, file_head *head, recut_error *err) {
    const char *rival = NULL;
    TRY(settle_sep(f, head, &rival, err));
    csv_row row = first_row(f, head, head->length);
    head->outcome = row.kind == ROW_UNSETTLED ? HEAD_NEEDS_MORE : HEAD_SETTLED;
    head->columns = row.kind == ROW_BLANK ? 0 : row.fields;
    if (row.kind != ROW_UNSETTLED && row.kind != ROW_BLANK && !f->options->no_header) {
        settle_header(f, head, row);
    }
    if (rival != NULL && head->outcome == HEAD_SETTLED && !head->silent) {
        options_warn(f->options,
                     "%s: '%s' and '%s' divide the rows equally well; taking the first (--sep chooses)",
                     ESCAPED(head->file), ESCAPED_BYTES(f->dialect.sep.data, 1), ESCAPED_BYTES(rival, 1));
    }
    return RECUT_OK;
}
