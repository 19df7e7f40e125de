#include "framing/csv/head.h"

#include "base/diagnostic.h"
#include "base/escape.h"
#include "framing/csv/anomalies.h"
#include "framing/csv/sep_choice.h"
#include "framing/header.h"
#include "options/warn.h"

/* The first row from AT on that holds a value, or whatever ends the search; it is blank if there is none.
 * Unless a header is sought, a sample's worth of rows that are only separators ends it too. */
static csv_row first_row(const framing *f, const file_head *head, size_t at, bool seeks_header) {
    csv_row row = {.kind = ROW_BLANK, .next = at};
    while ((row.kind == ROW_BLANK || (row.kind == ROW_WHOLE && row.filled == 0)) &&
           row.next < head->bytes.length) {
        if (!seeks_header && row.kind == ROW_WHOLE && row.next - at > CSV_SAMPLE_BYTES) {
            return row;
        }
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

/* Comments above the first row, however long, are no part of the sample. False if the head is too short. */
static bool take_sample(const framing *f, const file_head *head, csv_sample *sample) {
    size_t from = 0;
    for (size_t at = head->length;
         f->dialect.comment.length > 0 && at < min_size(head->bytes.length, f->max_lookahead);) {
        csv_row row = csv_read_row(&f->dialect, head->bytes, at, head->final, f->max_record);
        if (row.kind == ROW_UNSETTLED && row.is_comment) {
            return false;
        }
        if (row.kind != ROW_BLANK) {
            break;
        }
        from = at = row.next;
    }
    size_t end = min_size(head->bytes.length, from + CSV_SAMPLE_BYTES);
    *sample = (csv_sample){{head->bytes.data, end}, from, head->final && end == head->bytes.length};
    return head->final || end < head->bytes.length;
}

/* Of the first rows under the header, up to any bad one. */
typedef struct {
    width_tally tally; /* of those that hold a value */
    size_t widest;
} first_rows;

/* FIRST, the first row with a value, counts even if it ends past the sample. */
static first_rows survey_rows(const framing *f, csv_sample sample, csv_row header, csv_row first) {
    first_rows seen = {.tally.columns = header.fields};
    csv_row row = header;
    for (size_t rows = 0; rows < HEADER_SAMPLE_ROWS && row.next < sample.bytes.length;
         rows += row.kind == ROW_WHOLE) {
        row = csv_read_row(&f->dialect, sample.bytes, row.next, sample.final, f->max_record);
        if (row.kind != ROW_WHOLE && row.kind != ROW_BLANK) {
            break;
        }
        seen.widest = row.kind == ROW_WHOLE ? max_size(seen.widest, row.fields) : seen.widest;
        if (row.filled > 0) {
            width_tally_add(&seen.tally, row.fields, row.ends_in_sep);
        }
    }
    if (seen.tally.rows == 0 && first.kind == ROW_WHOLE && first.filled > 0) {
        width_tally_add(&seen.tally, first.fields, first.ends_in_sep);
    }
    return seen;
}

static void warn_about_header(const framing *f, const file_head *head, csv_row header, csv_row first,
                              size_t widest) {
    if (header.fields > 1 && header.filled == 1 && header.starts_filled && first.kind == ROW_WHOLE &&
        first.filled > 1) {
        header_warn_of_padded_title(f, head);
    } else if (widest > header.fields + f->dialect.trailing_sep && f->options->columns != header.fields) {
        WARN(f->options, ROW_WIDER_THAN_HEADER, head->file);
    }
    header_check_is_ended(f, head, header.begin > head->length || header.next > header.end);
    csv_check_header_quotes(f, head, header);
}

static void settle_header(framing *f, file_head *head, csv_sample sample, csv_row header) {
    if (header.kind != ROW_WHOLE) {
        header_refuse(head, header.kind == ROW_STILL_OPEN ? bad_too_long(f, header.begin)
                                                          : csv_describe_row(f, header));
        return;
    }
    csv_row row = first_row(f, head, header.next, false);
    first_rows seen = survey_rows(f, sample, header, row);
    f->dialect.trailing_sep = width_tally_shows_trailing_sep(&seen.tally);
    if (row.kind == ROW_UNSETTLED) {
        head->outcome = HEAD_NEEDS_MORE;
    } else if (row.kind == ROW_WHOLE && row.filled > 0 && row.fields > header.fields &&
               f->options->columns != header.fields && !f->dialect.trailing_sep) {
        bad_stretch bad = BAD_RECORD(FIRST_ROW_TOO_WIDE, row.begin, row.end, row.fields, header.fields);
        header_refuse(head, bad);
    } else if (!head->silent) {
        warn_about_header(f, head, header, row, seen.widest);
    }
    head->has_header = true;
    head->header = (span){(uint32_t)header.begin, (uint32_t)header.end};
    head->length = header.next;
}

recut_status csv_read_head(framing *f, file_head *head, recut_error *err) {
    slice declared = csv_read_sep_line(head);
    csv_sample sample;
    if (!take_sample(f, head, &sample)) {
        head->outcome = HEAD_NEEDS_MORE;
        return RECUT_OK;
    }
    sep_doubts doubts = {0};
    TRY(csv_choose_sep(f, head->file, declared, sample, &doubts, err));
    csv_row row = first_row(f, head, head->length, !f->options->no_header);
    head->outcome = row.kind == ROW_UNSETTLED ? HEAD_NEEDS_MORE : HEAD_SETTLED;
    head->columns = row.kind == ROW_BLANK ? 0 : row.fields;
    f->columns = row.kind == ROW_WHOLE ? row.fields : 0;
    if (row.kind != ROW_UNSETTLED && row.kind != ROW_BLANK && !f->options->no_header) {
        settle_header(f, head, sample, row);
    }
    if (head->outcome == HEAD_SETTLED && !head->silent) {
        csv_report_sep_doubts(f, head->file, doubts);
    }
    return RECUT_OK;
}
