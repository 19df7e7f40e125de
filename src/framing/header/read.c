#include "framing/header/read.h"

#include "base/escape.h"
#include "framing/header/aligned.h"
#include "framing/header/judge.h"
#include "framing/line_walk.h"
#include "framing/scan.h"
#include "framing/signature.h"
#include "options/warn.h"

/* The records that start so far under the first are judged, however long they are. */
enum { REACH = 32 * 1024 };

recut_status header_prepare(framing *f, recut_error *err) {
    f->expects_header = f->options->header;
    f->is_headless = !f->expects_header;
    f->dialect.row_end = f->delimiter;
    if (f->expects_header && f->options->sep.length == 0 && f->options->widths.data == NULL) {
        return FAIL(err, RECUT_USAGE,
                    OPTION("header") " names fields, so it needs " OPTION("sep") ", " OPTION("widths") " or " OPTION("csv"));
    }
    if (f->options->row_names && !f->expects_header) {
        return FAIL(err, RECUT_USAGE, OPTION("row-names") " needs " OPTION("header"));
    }
    return RECUT_OK;
}

/* Records of nothing but separators are no header, so the separator can move the first cut. */
uint64_t header_extend_signature(const framing *f, uint64_t hash) {
    return f->expects_header ? signature_mix_text(hash, f->dialect.sep) : hash;
}

/* The records from the first that holds a value, up to any bad one. */
typedef struct {
    const framing *framing;
    const file_head *head;
    const span *rows;
    size_t count;
} first_rows;

/* Ends the reading for BAD, which no rejects file can take. */
static void refuse(file_head *head, bad_stretch bad) {
    head->outcome = HEAD_BAD;
    head->bad = bad;
    head->bad.code = bad.code == RECUT_BAD_RECORD ? RECUT_USAGE : bad.code;
}

static bool is_csv(const framing *f) {
    return f->type == &framing_csv;
}

static slice text_of(const first_rows *t, span place) {
    return (slice){t->head->bytes.data + place.begin, place.end - place.begin};
}

/* The value of "skip" that drops all before AT. */
static uint64_t lines_above(const first_rows *t, size_t at) {
    return t->framing->options->skip + count_line_ends[t->framing->isa](t->head->bytes.data, at, false);
}

static bool is_marked(const first_rows *t, span place) {
    return starts_with(text_of(t, place), slice_of("#"));
}

/* The mark of what seem to be comments that no title rule covers: they stand among the rows too, or are taken
 * for a table of one column. Or NULL. */
static const char *comment_mark(const first_rows *t, const header_judgement *j) {
    slice first = text_of(t, j->first.place);
    if (!is_csv(t->framing) || t->framing->dialect.comment.length > 0 || !is_marked(t, j->first.place)) {
        return NULL;
    }
    bool header_is_marked = is_marked(t, j->header.place);
    size_t remarks = 0;
    for (size_t i = 0; i < t->count; i++) {
        if (t->rows[i].begin > j->header.place.begin && is_marked(t, t->rows[i])) {
            size_t fields = head_row_of(&t->framing->dialect, t->head->bytes.data, t->rows[i]).fields;
            remarks += fields == 1 || fields != j->header.fields;
        }
    }
    if (!header_is_marked) {
        return remarks > 0 ? "#" : NULL;
    }
    if (t->framing->options->header || j->header.place.begin > j->first.place.begin) {
        return NULL;
    }
    if (remarks > 0 && starts_with(first, slice_of("##"))) {
        return "##";
    }
    return remarks > 0 || (j->header.fields == 1 && starts_with(first, slice_of("# "))) ? "#" : NULL;
}

/* The judge knows no options. Only in CSV is a header the default, so only there does "header" point at the
 * first row; elsewhere it says that some row is the header. */
static header_judgement judge_as_told(const first_rows *t) {
    const framing *f = t->framing;
    const recut_options *o = f->options;
    header_judgement j = header_judge(&f->dialect, t->head->bytes.data, t->rows, t->count, false);
    bool is_in_doubt = j.verdict == HEADER_IS_UNCLEAR || j.verdict == HEADER_IS_LOWER;
    bool first_is_header =
        o->header && is_in_doubt && j.first.fields >= j.width && (is_csv(f) || names_are_data(j.names));
    if (first_is_header ||
        (o->row_names && j.first.fields + 1 == j.width && j.verdict != HEADER_LACKS_FIRST_NAME)) {
        j = header_judge(&f->dialect, t->head->bytes.data, t->rows, t->count, true);
    }
    bool is_narrow = j.verdict == HEADER_LACKS_FIRST_NAME || j.verdict == HEADER_IS_NARROW;
    if ((j.verdict == HEADER_IS_DATA && o->header) || (is_narrow && o->columns == j.header.fields)) {
        j.verdict = HEADER_FITS;
    }
    return j;
}

static bad_stretch describe_unclear(const first_rows *t, const header_judgement *j, uint64_t above) {
    span first = j->first.place;
    if (!is_csv(t->framing)) {
        return BAD_RECORD(NO_PLAIN_HEADER_RECORD, first.begin, first.end, above);
    }
    return j->first.fields >= j->width ? BAD_RECORD(TITLE_OR_HEADER, first.begin, first.end, above)
           : j->width == 2 && above == t->framing->options->skip + 1
               ? BAD_RECORD(TITLE_OR_ONE_NAME, first.begin, first.end, above)
               : BAD_RECORD(NO_PLAIN_HEADER, first.begin, first.end, above);
}

static bad_stretch describe_verdict(const first_rows *t, const header_judgement *j) {
    span header = j->header.place;
    span first = j->first.place;
    uint64_t above = lines_above(t, header.begin);
    switch (j->verdict) {
    case HEADER_IS_DATA:
        return header.begin > first.begin ? describe_unclear(t, j, above)
                                          : BAD_RECORD(FIRST_ROW_IS_DATA, header.begin, header.end);
    case HEADER_IS_UNCLEAR:
        return describe_unclear(t, j, above);
    case HEADER_IS_LOWER:
        return is_csv(t->framing) && j->first.fields >= j->width
                   ? BAD_RECORD(HEADER_MAY_BE_LOWER, first.begin, first.end, above + 1, above)
                   : BAD_RECORD(HEADER_STANDS_LOWER, first.begin, first.end, above + 1, above);
    case HEADER_LACKS_FIRST_NAME:
        return BAD_RECORD(ROW_NAMES, header.begin, header.end, j->header.fields + 1, j->header.fields);
    default:
        return BAD_RECORD(MOST_ROWS_TOO_WIDE, header.begin, header.end, j->header.fields, j->header.fields);
    }
}

/* A header that is only a line of the first record has a line end, whatever ends the records. */
static size_t after_header(const first_rows *t, span header) {
    const delimiter *d = &t->framing->delimiter;
    slice bytes = t->head->bytes;
    if (header.end == bytes.length) {
        return header.end;
    }
    if (d->text.length == 0 || header.end < t->rows[0].end) {
        return after_line_end(bytes, header.end);
    }
    size_t length = delimiter_match(d, bytes.data + header.end, bytes.length - header.end);
    return length == DELIMITER_UNDECIDED ? bytes.length : header.end + length;
}

static void remark_on_header(const first_rows *t, const header_judgement *j) {
    const framing *f = t->framing;
    if (j->header.place.begin > j->first.place.begin) {
        uint64_t above = lines_above(t, j->header.place.begin);
        if (is_csv(f) && f->dialect.comment.length == 0 && is_marked(t, j->first.place) &&
            !is_marked(t, j->header.place)) {
            WARN(f->options, COMMENTS_SKIPPED, t->head->file, above + 1);
        } else {
            WARN(f->options, TITLE_SKIPPED, t->head->file, above + 1, above);
        }
    }
}

/* Only CSV reads quotes, and it has no form for records of several lines. */
static bool has_unread_quotes(const first_rows *t, const header_judgement *j) {
    slice header = without_white_space(text_of(t, j->header.place));
    return !is_csv(t->framing) && t->framing->options->lines <= 1 && j->header.fields > 1 &&
           starts_with(header, slice_of("\"")) && ends_with(header, slice_of("\""));
}

/* The first of the rows that lie under HEADER. */
static size_t row_under(const first_rows *t, span header) {
    size_t row = 1;
    while (row < t->count && t->rows[row].begin < header.end) {
        row++;
    }
    return row;
}

/* The rows that "skip-after-header" drops say nothing of the header, and may look like one themselves. */
static header_judgement judge_without_dropped_rows(const first_rows *t) {
    header_judgement j = judge_as_told(t);
    size_t dropped = t->framing->options->skip_after_header;
    if (dropped == 0) {
        return j;
    }
    size_t under = row_under(t, j.verdict == HEADER_IS_LOWER ? j.first.place : j.header.place);
    span kept[HEADER_SAMPLE_ROWS];
    first_rows rest = {t->framing, t->head, kept, 0};
    for (size_t i = 0; i < t->count && rest.count < COUNT_OF(kept); i += i + 1 == under ? dropped + 1 : 1) {
        kept[rest.count++] = t->rows[i];
    }
    return judge_as_told(&rest);
}

static void drop_rows_under_header(framing *f, file_head *head, const first_rows *t) {
    size_t under = row_under(t, head->header);
    size_t end = min_size(under + f->options->skip_after_header, t->count);
    if (end > under) {
        head->dropped = after_header(t, t->rows[end - 1]) - head->length;
        f->moved_start = head->length += head->dropped;
    }
    f->head_rows = lines_above(t, head->header.begin) + 1 + (end - under);
}

/* Says whether that settles the head, which it does unless the judge's header is confirmed. */
static bool follow_rule(framing *f, file_head *head, const first_rows *t) {
    const header_rule *rule = f->options->header_rule;
    const head_row first = head_row_of(&f->dialect, head->bytes.data, t->rows[0]);
    if (rule->confirms != NULL) {
        const header_judgement j = judge_as_told(t);
        if (j.verdict == HEADER_FITS &&
            rule->confirms(rule, &f->dialect, text_of(t, j.header.place), names_are_plain(j.names))) {
            return false;
        }
        f->expects_header = rule->confirms(rule, &f->dialect, text_of(t, first.place), false);
    }
    head->columns = f->columns = first.fields;
    if (f->expects_header) {
        head->has_header = true;
        head->header = first.place;
        head->length = after_header(t, first.place);
    }
    return true;
}

static void settle_header(framing *f, file_head *head, const first_rows *t) {
    if (is_csv(f) && f->options->header_rule != NULL && follow_rule(f, head, t)) {
        return;
    }
    span record = t->rows[0];
    slice mark = f->delimiter.text;
    /* Only a plain line end is commonly left off a file that has no more than its header. */
    if (mark.length > 0 && record.end == head->bytes.length &&
        (without_white_space(mark).length > 0 || holds_line_end(without_white_space(text_of(t, record))))) {
        refuse(head, BAD_RECORD(HEADER_NEVER_ENDS, record.begin, record.end,
                                ESCAPED_BYTES(mark.data, mark.length)));
        return;
    }
    header_judgement j = judge_without_dropped_rows(t);
    const char *comment = comment_mark(t, &j);
    bool has_row_names = f->options->row_names && j.header.fields + 1 == j.width;
    if (comment != NULL) {
        refuse(head, BAD_RECORD(COMMENTS_AS_ROWS, record.begin, record.end, comment, comment));
        return;
    }
    if (has_unread_quotes(t, &j)) {
        refuse(head, BAD_RECORD(NAMES_IN_QUOTES, j.header.place.begin, j.header.place.end));
        return;
    }
    if (j.verdict != HEADER_FITS && !has_row_names) {
        refuse(head, describe_verdict(t, &j));
        return;
    }
    head->has_header = true;
    head->header = j.header.place;
    head->length = after_header(t, j.header.place);
    head->columns = f->columns = j.header.fields + has_row_names;
    f->dialect.trailing_sep = j.trailing_sep && !has_row_names;
    f->dialect.has_row_names = has_row_names;
    f->header_is_distinct = j.names.words > 0 || (j.header.fields > 1 && j.names.has_word);
    f->moved_start = j.header.place.end != record.end ? head->length : 0;
    drop_rows_under_header(f, head, t);
    if (!head->silent) {
        remark_on_header(t, &j);
    }
}

/* Scans up to REACH bytes on from FROM. Says whether the head was long enough. */
static recut_status scan_on(const framing *f, scan *s, size_t from, bool *is_enough, recut_error *err) {
    s->stop = from + REACH;
    TRY(scan_goes_on(s) ? f->type->scan(f, s, err) : RECUT_OK);
    *is_enough = s->halted || s->final || s->at >= s->stop;
    return RECUT_OK;
}

static const span *spans_of(const scan *s) {
    return (const span *)(const void *)s->found->spans.data;
}

static recut_status find_header(framing *f, file_head *head, scan *s, recut_error *err) {
    size_t limit = head->length + (f->expects_header ? f->max_lookahead : REACH);
    size_t first = 0;
    bool is_enough = true;
    head_row row = {.is_empty = true};
    while (row.is_empty && is_enough && !s->halted && !scan_is_at_end(s) && s->at < limit) {
        findings_recycle(s->found);
        TRY(scan_on(f, s, s->at, &is_enough, err));
        for (size_t i = 0; row.is_empty && i < findings_records(s->found); i++) {
            row = head_row_of(&f->dialect, s->bytes, spans_of(s)[first = i]);
        }
    }
    if (!row.is_empty && f->expects_header) {
        TRY(scan_on(f, s, row.place.end, &is_enough, err));
        /* Titles may stand above the header, and the rows to be dropped may be long. */
        size_t wanted = f->options->skip_after_header > 0
                            ? first + HEADER_SAMPLE_ROWS + f->options->skip_after_header
                            : 0;
        while (is_enough && !s->halted && !scan_is_at_end(s) && s->at < limit &&
               findings_records(s->found) < wanted) {
            TRY(scan_on(f, s, s->at, &is_enough, err));
        }
    }
    if (!is_enough && (row.is_empty || f->expects_header)) {
        return RECUT_OK;
    }
    head->outcome = HEAD_SETTLED;
    if (!f->expects_header) {
        f->columns = row.is_empty && (s->halted || scan_is_at_end(s)) ? 0 : row.fields;
        head->columns = max_size(f->columns, s->halted);
    } else if (!row.is_empty) {
        const first_rows t = {f, head, spans_of(s) + first, findings_records(s->found) - first};
        settle_header(f, head, &t);
        if (head->has_header && s->halted &&
            t.count - row_under(&t, head->header) < f->options->skip_after_header) {
            refuse(head, findings_bad(s->found, 0));
        }
    } else if (s->halted) {
        bad_stretch bad = findings_bad(s->found, 0);
        refuse(head, bad.code == RECUT_LIMIT ? bad_too_long(f, bad.begin) : bad);
    } else if (!scan_is_at_end(s)) {
        refuse(head, bad_too_long(f, head->length));
    }
    return RECUT_OK;
}

recut_status header_read(framing *f, file_head *head, recut_error *err) {
    if (f->options->widths.data != NULL) {
        return aligned_header_read(f, head, err);
    }
    findings found = {0};
    /* As a guess does, it stops at damage: the head is the same whether or not bad records are set aside. */
    scan s = {.bytes = head->bytes.data,
              .length = head->bytes.length,
              .final = head->final,
              .speculative = true,
              .at = head->length,
              .found = &found};
    recut_status status = find_header(f, head, &s, err);
    findings_free(&found);
    return status;
}
