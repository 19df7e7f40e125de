#include "framing/csv/row.h"

#include "base/diagnostic.h"

/* Line ends can stand outside quotes only where something else ends rows. */
static bool is_blank(const uint8_t *bytes, size_t begin, size_t end) {
    while (begin < end && (bytes[begin] == ' ' || is_line_end(bytes[begin]))) {
        begin++;
    }
    return begin == end;
}

static csv_row read_comment(const csv_dialect *d, slice bytes, size_t at, bool final, size_t max_record) {
    size_t length = 0;
    size_t end = csv_find_comment_end(d, bytes, at + d->comment.length, final, &length);
    csv_row row = {.kind = ROW_BLANK, .begin = at, .end = end, .is_comment = true};
    row.next = length == DELIMITER_UNDECIDED ? bytes.length : end + length;
    if (end - at > max_record) {
        row.kind = ROW_STILL_OPEN;
    } else if (length == DELIMITER_UNDECIDED) {
        row.kind = ROW_UNSETTLED;
    }
    return row;
}

csv_simple_run csv_pass_simple_fields(const csv_dialect *d, slice bytes, size_t at) {
    csv_simple_run run = {.next = at};
    const uint8_t sep = d->sep.data[0];
    if (d->sep.length > 1 || is_line_end(sep) || starts_with(d->row_end.text, d->sep)) {
        return run;
    }
    for (; at < bytes.length; at++) {
        const uint8_t byte = bytes.data[at];
        if (byte == sep) {
            run.fields++;
            run.filled += at > run.next;
            run.next = at + 1;
        } else if (byte <= ' ' || byte == d->quote || d->notable[byte]) {
            break;
        }
    }
    return run;
}

csv_row csv_read_row(const csv_dialect *d, slice bytes, size_t at, bool final, size_t max_record) {
    if (d->comment.length > 0) {
        size_t length = delimiter_match(&(delimiter){.text = d->comment}, bytes.data + at, bytes.length - at);
        if (length == d->comment.length) {
            return read_comment(d, bytes, at, final, max_record);
        }
        if (length == DELIMITER_UNDECIDED && !final) {
            return (csv_row){.kind = ROW_UNSETTLED, .begin = at, .end = at, .next = bytes.length};
        }
    }
    size_t reach = max_record + d->sep.length + d->row_end.longest + 4;
    bool limited = bytes.length - at >= reach;
    bytes.length = limited ? at + reach : bytes.length;
    final &= !limited;

    csv_row row = {.begin = at, .next = at};
    csv_field field;
    do {
        field = csv_read_field(d, bytes, row.next, final);
        row.fields++;
        row.filled += !is_blank(bytes.data, row.next, field.end);
        row.starts_filled |= row.filled == row.fields;
        row.next = field.next;
        if (field.ending == CSV_AT_SEP) {
            const csv_simple_run run = csv_pass_simple_fields(d, bytes, row.next);
            row.fields += run.fields;
            row.filled += run.filled;
            row.next = run.next;
        }
    } while (field.ending == CSV_AT_SEP);
    row.end = field.end;

    bool open = field.ending == CSV_AT_END || field.ending == CSV_IN_QUOTES;
    if (open && !final && !limited) {
        row.kind = ROW_UNSETTLED;
    } else if (row.end - at > max_record) {
        row.kind = ROW_STILL_OPEN;
    } else if (field.ending == CSV_IN_QUOTES || field.ending == CSV_RUNAWAY) {
        row.kind = field.ending == CSV_RUNAWAY ? ROW_RUNAWAY : ROW_UNCLOSED;
    } else if (row.filled == 0 && is_blank(bytes.data, at, row.end)) {
        row.kind = ROW_BLANK;
    }
    return row;
}

bool csv_may_escape_quotes(const csv_dialect *d, slice row) {
    const uint8_t escaped_quote[] = {'\\', (uint8_t)d->quote};
    return d->quote != CSV_NONE && d->escape == CSV_NONE && d->quote_escape == 0 &&
           memmem(row.data, row.length, escaped_quote, sizeof escaped_quote) != NULL;
}

bad_stretch csv_describe_row(const framing *f, const uint8_t *bytes, csv_row row) {
    const csv_dialect *d = &f->dialect;
    if (row.kind == ROW_STILL_OPEN) {
        return bad_still_open(f, row.begin);
    }
    size_t end = row.end + (row.kind == ROW_RUNAWAY);
    slice text = {bytes + row.begin, row.end - row.begin};
    if (csv_may_escape_quotes(d, text)) {
        return BAD_RECORD(QUOTE_AFTER_BACKSLASH, row.begin, end, row.fields);
    }
    if (row.kind == ROW_UNCLOSED) {
        return BAD_RECORD(QUOTE_OPEN_AT_END, row.begin, end, row.fields);
    }
    return holds_line_end(text)
               ? bad_on_line(BAD_RECORD(QUOTE_NOT_CLOSED, row.begin, end, row.fields), row.end)
               : BAD_RECORD(TEXT_AFTER_QUOTE, row.begin, end, row.fields);
}
