/* The `csv` and `excel` forms. */
#include "record/fields.h"
#include "record/writers.h"

static bool is_one_of(slice text, size_t at, const char *bytes) {
    return at < text.length && text.data[at] != '\0' && strchr(bytes, text.data[at]) != NULL;
}

static size_t skip_all(slice text, size_t at, const char *bytes) {
    while (is_one_of(text, at, bytes)) {
        at++;
    }
    return at;
}

/* Such as -5, +1.5e3, -0,5, -1,200.50 or -3%, from just after the sign. */
static bool is_number(slice text, size_t at) {
    static const char digits[] = "0123456789";
    at += is_one_of(text, at, ".,");
    if (!is_one_of(text, at, digits)) {
        return false;
    }
    at = skip_all(text, at, "0123456789.,");
    if (is_one_of(text, at, "eE")) {
        at += 1 + is_one_of(text, at + 1, "+-");
        if (!is_one_of(text, at, digits)) {
            return false;
        }
        at = skip_all(text, at, digits);
    }
    at += is_one_of(text, at, "%");
    return skip_all(text, at, " ") == text.length;
}

/* Some spreadsheets trim a cell before they look at it, and some take a first tab or CR for a formula's. */
static bool would_run(slice cell) {
    size_t first = skip_all(cell, 0, " \t\r\n");
    return is_one_of(cell, 0, "\t\r") || is_one_of(cell, first, "=@") ||
           (is_one_of(cell, first, "+-") && !is_number(cell, first + 1));
}

static bool needs_quotes(slice cell) {
    static const bool special[256] = {[','] = true, ['"'] = true, ['\n'] = true, ['\r'] = true};
    size_t at = 0;
    while (at < cell.length && !special[cell.data[at]]) {
        at++;
    }
    return at < cell.length;
}

static uint8_t *put_with_quotes_doubled(uint8_t *to, slice text) {
    const uint8_t *end = text.data + text.length;
    const uint8_t *from = text.data;
    for (const uint8_t *quote; (quote = memchr(from, '"', (size_t)(end - from))) != NULL; from = quote + 1) {
        to = mempcpy(to, from, (size_t)(quote + 1 - from));
        *to++ = '"';
    }
    return mempcpy(to, from, (size_t)(end - from));
}

static recut_status append_cell(slice cell, bool quoted, bool as_text, buffer *out, recut_error *err) {
    TRY(buffer_reserve(out, 2 * cell.length + sizeof "\"'\"", err));
    uint8_t *to = out->data + out->length;
    if (quoted) {
        *to++ = '"';
    }
    if (as_text) {
        *to++ = '\'';
    }
    if (quoted) {
        to = put_with_quotes_doubled(to, cell);
        *to++ = '"';
    } else {
        to = mempcpy(to, cell.data, cell.length);
    }
    out->length = (size_t)(to - out->data);
    return RECUT_OK;
}

recut_status append_row(const form *f, const framing *of, slice record, buffer *scratch, buffer *out,
                        recut_error *err) {
    field_walk walk = fields_of(of, record);
    field next;
    for (bool first = true; fields_next(&walk, &next); first = false) {
        slice cell;
        TRY(field_value(of, next, scratch, &cell, err));
        TRY(buffer_append(out, ",", !first, err));
        /* Unquoted, such a line would be read back as no row at all. */
        bool blank_row = first && walk.done && skip_all(cell, 0, " ") == cell.length;
        TRY(append_cell(cell, blank_row || needs_quotes(cell), f->kind == FORM_EXCEL && would_run(cell), out,
                        err));
    }
    slice end = form_terminator(f);
    return buffer_append(out, end.data, end.length, err);
}

recut_status write_rows(const form *f, record_run run, buffer *out, recut_error *err) {
    buffer scratch = {0};
    recut_status status = RECUT_OK;
    for (size_t i = 0; status == RECUT_OK && i < run.count; i++) {
        status = append_row(f, &run.batch->input->framing, batch_record(run.batch, run.first + i), &scratch,
                            out, err);
        run_note_end(run, i, out->length);
    }
    buffer_free(&scratch);
    return status;
}
