/* Records of N bytes, as Hadoop's FixedLengthInputFormat reads them. */
#include "base/diagnostic.h"
#include "framing/header/read.h"
#include "framing/scan.h"

static recut_status prepare_fixed_length(framing *f, recut_error *err) {
    if (f->options->encoding.data != NULL && f->options->widths.data == NULL) {
        return FAIL_AS(err, BYTES_WITH_ENCODING, NULL);
    }
    f->counts_bytes = true;
    TRY(header_prepare(f, err));
    f->head_is_short = f->is_headless;
    f->is_headless &= f->options->widths.data == NULL;
    return RECUT_OK;
}

/* Of the whole lines of TEXT with their ends, if there are several and all have one; else 0. */
static size_t even_line_length(slice text) {
    size_t length = 0;
    size_t lines = 0;
    for (const uint8_t *end; text.length > 0 && (end = memchr(text.data, '\n', text.length)) != NULL;
         lines++) {
        if (lines > 0 && (size_t)(end + 1 - text.data) != length) {
            return 0;
        }
        length = (size_t)(end + 1 - text.data);
        text = slice_from(text, length);
    }
    return lines > 1 && text.length < length ? length : 0;
}

/* A line end that was not reckoned with, or one that became CRLF, would shift each record further. */
static recut_status read_head(framing *f, file_head *head, recut_error *err) {
    enum { RECORDS_JUDGED = 4, LONGEST_JUDGED = 64 * 1024 };
    const size_t length = f->options->bytes;
    const size_t judged = f->field_bytes > 0 && length < LONGEST_JUDGED ? RECORDS_JUDGED * length : 0;
    if (head->bytes.length < judged && !head->final) {
        return RECUT_OK;
    }
    const size_t line = even_line_length((slice){head->bytes.data, min_size(head->bytes.length, judged)});
    if (line > 0 && length % line != 0 && line % length != 0) {
        return FAIL_AS(err, BYTES_ACROSS_LINES, head->file, line, length, line);
    }
    head->outcome = f->options->header ? HEAD_NEEDS_MORE : HEAD_SETTLED;
    return f->options->header ? header_read(f, head, err) : RECUT_OK;
}

static recut_status scan_fixed_length(const framing *f, scan *s, recut_error *err) {
    size_t length = f->options->bytes;
    if (length > f->max_record && scan_goes_on(s) && s->length - s->at > f->max_record) {
        return scan_halt(s, bad_too_long(f, s->at), err);
    }
    while (scan_goes_on(s) && s->length - s->at >= length) {
        TRY(scan_add(s, s->at, s->at + length, s->at + length, err));
    }
    if (!scan_goes_on(s) || !s->final) {
        return RECUT_OK;
    }
    /* Records with fields are text, whose last line end an editor may add or drop. */
    const slice rest = slice_from(scan_window(s), s->at);
    if (f->field_bytes > 0 &&
        (without_white_space(rest).length == 0 || slice_equal(rest, slice_of("\x1A")))) {
        s->at = s->length;
        return RECUT_OK;
    }
    if (f->field_bytes > 0 && rest.length >= f->field_bytes && rest.length + strlen("\r\n") >= length) {
        return scan_add(s, s->at, s->length, s->length, err);
    }
    bad_stretch bad = BAD_RECORD(TOO_FEW_BYTES, s->at, s->length, s->length - s->at, length);
    return scan_pass_bad(f, s, bad, err);
}

static guess_quality guess_fixed_length(const framing *f, guess *g) {
    size_t length = f->options->bytes;
    g->cut = g->from + length - (g->bytes_before + g->from) % length;
    return g->cut <= g->length ? GUESS_PROVED : GUESS_NONE;
}

static size_t no_ending(const framing *f, slice gap) {
    (void)f, (void)gap;
    return 0;
}

const framing_type framing_fixed_length = {.name = "bytes",
                                           .bound_options = NAMES("header"),
                                           .field_options = NAMES("no-header", "null", "widths"),
                                           .part_extension = "dat",
                                           .read_head = read_head,
                                           .prepare = prepare_fixed_length,
                                           .cuts_after_ending = true,
                                           .scan = scan_fixed_length,
                                           .guess = guess_fixed_length,
                                           .ending_length = no_ending};
