#include "framing/csv/head.h"

#include "framing/csv/row.h"
#include "framing/csv/sample.h"
#include "framing/csv/sep_choice.h"
#include "framing/header/read.h"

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

recut_status csv_read_head(framing *f, file_head *head, recut_error *err) {
    slice declared = csv_read_sep_line(head);
    csv_sample sample;
    if (!take_sample(f, head, &sample)) {
        head->outcome = HEAD_NEEDS_MORE;
        return RECUT_OK;
    }
    TRY(csv_choose_sep(f, head->file, declared, sample, err));
    if (f->options->quote_escape.data == NULL) {
        slice rows = slice_from(sample.bytes, max_size(sample.from, head->length));
        f->dialect.quote_escape = csv_shows_quote_escape(&f->dialect, rows, sample.final) ? '\\' : 0;
    }
    return header_read(f, head, err);
}
