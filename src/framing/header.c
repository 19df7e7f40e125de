#include "framing/header.h"

#include "base/diagnostic.h"
#include "base/escape.h"
#include "framing/scan.h"
#include "framing/signature.h"
#include "options/warn.h"

/* How far empty records are passed over above the header, and how far records are judged under it. */
enum { REACH = 32 * 1024 };

void width_tally_add(width_tally *t, size_t fields, bool ends_in_sep) {
    bool trailing = fields == t->columns + 1 && ends_in_sep;
    t->rows++;
    t->wider += fields > t->columns;
    t->trailing += trailing;
    t->not_trailing += !trailing && (fields == t->columns || fields == t->columns + 1);
}

void header_refuse(file_head *head, bad_stretch bad) {
    head->outcome = HEAD_BAD;
    head->bad = bad;
    head->bad.code = bad.code == RECUT_BAD_RECORD ? RECUT_USAGE : bad.code;
}

void header_check_is_ended(const framing *f, const file_head *head, bool is_ended) {
    if (!is_ended && f->delimiter.text.length > 0) {
        WARN(f->options, NO_DELIMITER_AFTER_HEADER, head->file,
             ESCAPED_BYTES(f->delimiter.text.data, f->delimiter.text.length));
    }
}

void header_warn_of_padded_title(const framing *f, const file_head *head) {
    WARN(f->options, HEADER_OF_ONE_NAME, head->file);
}

recut_status header_prepare(framing *f, recut_error *err) {
    f->expects_header = f->options->header;
    f->is_headless = !f->expects_header;
    if (f->expects_header && f->options->sep.length == 0) {
        return FAIL(err, RECUT_USAGE,
                    OPTION("header") " names fields, so it needs " OPTION("sep") ", or " OPTION("csv"));
    }
    return RECUT_OK;
}

/* Records of nothing but separators are no header, so the separator can move the first cut. */
uint64_t header_extend_signature(const framing *f, uint64_t hash) {
    return f->expects_header ? signature_mix_text(hash, f->dialect.sep) : hash;
}

typedef struct {
    size_t begin, end, next;
    size_t fields, filled; /* those that hold more than spaces and line ends */
    bool starts_filled, ends_in_sep;
} head_record;

static bool is_spacing(uint8_t byte) {
    return byte == ' ' || is_line_end(byte);
}

static void count_fields(slice sep, const uint8_t *bytes, head_record *r) {
    for (size_t at = r->begin;;) {
        const uint8_t *found = memmem(bytes + at, r->end - at, sep.data, sep.length);
        size_t end = found != NULL ? (size_t)(found - bytes) : r->end;
        r->ends_in_sep = r->fields++ > 0 && at == end;
        while (at < end && is_spacing(bytes[at])) {
            at++;
        }
        r->filled += at < end;
        r->starts_filled |= r->filled == r->fields;
        if (found == NULL) {
            return;
        }
        at = end + sep.length;
    }
}

/* RECUT_END if the head holds no further record, or the scan has halted. */
static recut_status next_record(const framing *f, scan *s, head_record *r, recut_error *err) {
    findings_recycle(s->found);
    s->stop = s->at + 1;
    TRY(scan_goes_on(s) ? f->type->scan(f, s, err) : RECUT_OK);
    if (findings_records(s->found) == 0) {
        return RECUT_END;
    }
    span first = *(const span *)(const void *)s->found->spans.data;
    size_t ending = framing_ending(f, (slice){s->bytes + first.end, s->length - first.end}).length;
    *r = (head_record){
        .begin = first.begin, .end = first.end, .next = ending > 0 ? first.end + ending : s->at};
    count_fields(f->dialect.sep, s->bytes, r);
    return RECUT_OK;
}

/* Of the first records under the header that hold a value. */
typedef struct {
    width_tally widths;
    head_record first, first_wider;
} first_records;

/* The first record counts however long it is. */
static recut_status survey_records(const framing *f, scan *s, first_records *seen, recut_error *err) {
    width_tally *widths = &seen->widths;
    size_t reach = s->at + REACH;
    while (widths->rows < HEADER_SAMPLE_ROWS && s->at < reach) {
        head_record r;
        TRY(next_record(f, s, &r, err));
        if (r.filled > 0) {
            seen->first = widths->rows == 0 ? r : seen->first;
            seen->first_wider = widths->wider == 0 ? r : seen->first_wider;
            width_tally_add(widths, r.fields, r.ends_in_sep);
        }
    }
    return RECUT_OK;
}

/* Under a record delimiter, the lines of a title are no records but the start of the first name. */
static void check_for_title(const framing *f, const file_head *head, head_record header) {
    slice sep = f->dialect.sep;
    const uint8_t *name = head->bytes.data + header.begin;
    const uint8_t *name_end = memmem(name, header.end - header.begin, sep.data, sep.length);
    while (name_end != NULL && name < name_end && !is_line_end(*name)) {
        name++;
    }
    if (name_end != NULL && name < name_end && f->delimiter.text.length > 0) {
        WARN(f->options, NAME_SPANS_LINES, head->file);
    }
}

static void check_for_quotes(const framing *f, const file_head *head, head_record header) {
    const uint8_t *bytes = head->bytes.data;
    if (header.fields > 1 && header.end > header.begin && bytes[header.begin] == '"' &&
        bytes[header.end - 1] == '"') {
        WARN(f->options, NAMES_IN_QUOTES, head->file);
    }
}

/* Nothing is quoted here, so one record that is too wide may only hold a separator in its text. */
static recut_status settle_header(framing *f, file_head *head, scan *s, head_record header,
                                  recut_error *err) {
    first_records seen = {.widths.columns = header.fields};
    recut_status status = survey_records(f, s, &seen, err);
    TRY(status == RECUT_END ? RECUT_OK : status);
    if (status == RECUT_END && !s->halted && !head->final) {
        return RECUT_OK;
    }
    width_tally widths = seen.widths;
    head_record wider = seen.first_wider;
    f->dialect.trailing_sep = width_tally_shows_trailing_sep(&widths);
    if (!f->dialect.trailing_sep && 2 * widths.wider > widths.rows &&
        (widths.wider > 1 || header.fields == 1)) {
        bad_stretch bad = BAD_RECORD(MOST_ROWS_TOO_WIDE, wider.begin, wider.end, header.fields, wider.fields);
        header_refuse(head, bad);
        return RECUT_OK;
    }
    bool is_first = header.begin == 0;
    while (f->delimiter.text.length > 0 && header.filled > 0 && is_line_end(s->bytes[header.begin]) &&
           !is_line_end(f->dialect.sep.data[0])) {
        header.begin++;
    }
    head->outcome = HEAD_SETTLED;
    head->has_header = true;
    head->header = (span){(uint32_t)header.begin, (uint32_t)header.end};
    head->length = header.next;
    head->columns = f->columns = header.fields;
    if (!head->silent) {
        check_for_title(f, head, header);
        check_for_quotes(f, head, header);
        if (header.fields > 1 && header.filled == 1 && header.starts_filled && seen.first.filled > 1) {
            header_warn_of_padded_title(f, head);
        }
        header_check_is_ended(f, head, !is_first || header.next > header.end);
    }
    return RECUT_OK;
}

static recut_status find_header(framing *f, file_head *head, scan *s, recut_error *err) {
    head_record header;
    recut_status status;
    do {
        status = next_record(f, s, &header, err);
    } while (status == RECUT_OK && header.filled == 0 && header.next < REACH);
    if (status != RECUT_END) {
        return status == RECUT_OK ? settle_header(f, head, s, header, err) : status;
    }
    if (s->halted) {
        header_refuse(head, findings_bad(s->found, 0));
    } else if (head->final) {
        head->outcome = HEAD_SETTLED;
    }
    return RECUT_OK;
}

recut_status header_read(framing *f, file_head *head, recut_error *err) {
    findings found = {0};
    scan s = {.bytes = head->bytes.data, .length = head->bytes.length, .final = head->final, .found = &found};
    recut_status status = find_header(f, head, &s, err);
    findings_free(&found);
    return status;
}
