#include "framing/csv/dialect.h"

void csv_dialect_set_sep(csv_dialect *d, slice sep) {
    d->sep = sep;
    memset(d->notable, 0, sizeof d->notable);
    d->notable['\r'] = d->notable['\n'] = d->notable[sep.data[0]] = true;
    if (d->row_end.text.length > 0) {
        d->notable[d->row_end.text.data[0]] = true;
    }
    if (d->escape != CSV_NONE) {
        d->notable[d->escape] = true;
    }
}

/* Each of these four gives a length, 0 for no match, or DELIMITER_UNDECIDED, which FINAL bytes never are. */

static size_t match_line_end(const csv_dialect *d, slice bytes, size_t at, bool final) {
    const uint8_t *p = bytes.data + at;
    size_t left = bytes.length - at;
    if (p[0] != '\r') {
        return p[0] == '\n';
    }
    if (left == 1 && !final) {
        return DELIMITER_UNDECIDED;
    }
    return left > 1 && p[1] == '\n' ? 2 : !d->unescapes;
}

static size_t match_row_end(const csv_dialect *d, slice bytes, size_t at, bool final) {
    if (d->row_end.text.length == 0) {
        return match_line_end(d, bytes, at, final);
    }
    size_t length = delimiter_match(&d->row_end, bytes.data + at, bytes.length - at);
    return length == DELIMITER_UNDECIDED && final ? 0 : length;
}

static size_t match_sep(const csv_dialect *d, slice bytes, size_t at, bool final) {
    size_t length = delimiter_match(&(delimiter){.text = d->sep}, bytes.data + at, bytes.length - at);
    return length == DELIMITER_UNDECIDED && final ? 0 : length;
}

/* The escape and what it protects. One that ends the file is text. */
static size_t match_escape(const csv_dialect *d, slice bytes, size_t at, bool final) {
    const uint8_t *p = bytes.data + at;
    size_t left = bytes.length - at;
    if (p[0] != d->escape) {
        return 0;
    }
    if (left == 1 || (left == 2 && p[1] == '\r')) {
        return final ? left : DELIMITER_UNDECIDED;
    }
    return p[1] == '\r' && p[2] == '\n' ? 3 : 2;
}

static csv_field unsettled(slice bytes, csv_ending ending) {
    return (csv_field){ending, bytes.length, bytes.length, false};
}

/* Reads on outside quotes. */
static csv_field read_bare(const csv_dialect *d, slice bytes, size_t at, bool final) {
    bool plain = true;
    for (;;) {
        while (at < bytes.length && !d->notable[bytes.data[at]]) {
            at++;
        }
        if (at == bytes.length) {
            return (csv_field){CSV_AT_END, at, at, plain};
        }
        csv_ending ending = CSV_AT_ROW_END;
        size_t length = match_row_end(d, bytes, at, final);
        if (length == 0) {
            ending = CSV_AT_SEP;
            length = match_sep(d, bytes, at, final);
        }
        size_t escaped = length == 0 ? match_escape(d, bytes, at, final) : 0;
        if (length == DELIMITER_UNDECIDED || escaped == DELIMITER_UNDECIDED) {
            return unsettled(bytes, CSV_AT_END);
        }
        if (length > 0) {
            return (csv_field){ending, at, at + length, plain};
        }
        plain &= escaped == 0;
        at += max_size(escaped, 1);
    }
}

static bool has_escapes(const csv_dialect *d) {
    return d->escape != CSV_NONE || d->quote_escape != 0;
}

/* Whether the byte at AT, inside quotes, makes the next one text. */
static bool protects_next(const csv_dialect *d, slice bytes, size_t at) {
    uint8_t byte = bytes.data[at];
    int next = at + 1 < bytes.length ? bytes.data[at + 1] : CSV_NONE;
    return byte == d->escape || (byte == d->quote && next == byte) ||
           (byte == d->quote_escape && byte != 0 && (next == d->quote || next == byte));
}

size_t csv_find_closing_quote(const csv_dialect *d, slice bytes, size_t at) {
    while (at < bytes.length) {
        if (!has_escapes(d)) {
            const uint8_t *quote = memchr(bytes.data + at, d->quote, bytes.length - at);
            at = quote != NULL ? (size_t)(quote - bytes.data) : bytes.length - 1;
        }
        bool protects = protects_next(d, bytes, at);
        if (bytes.data[at] == d->quote && !protects) {
            return at;
        }
        at += 1 + protects;
    }
    return bytes.length;
}

size_t csv_find_row_end(const csv_dialect *d, slice bytes, size_t at, bool final, size_t *length) {
    for (; at < bytes.length; at++) {
        if (d->notable[bytes.data[at]] && (*length = match_row_end(d, bytes, at, final)) != 0) {
            return at;
        }
    }
    *length = final ? 0 : DELIMITER_UNDECIDED;
    return at;
}

size_t csv_find_comment_end(const csv_dialect *d, slice bytes, size_t at, bool final, size_t *length) {
    for (; at < bytes.length; at++) {
        if (d->notable[bytes.data[at]] && ((*length = match_row_end(d, bytes, at, final)) != 0 ||
                                           (*length = match_line_end(d, bytes, at, final)) != 0)) {
            return at;
        }
    }
    *length = final ? 0 : DELIMITER_UNDECIDED;
    return at;
}

/* Whether the quotes around QUOTED could be plain text, so that the row would divide alike without them. */
static bool may_be_typed_quotes(const csv_dialect *d, slice quoted) {
    for (size_t at = 0; at < quoted.length; at += max_size(match_escape(d, quoted, at, true), 1)) {
        if (d->notable[quoted.data[at]] &&
            (match_row_end(d, quoted, at, true) | match_sep(d, quoted, at, true) |
             match_line_end(d, quoted, at, true)) != 0) {
            return false;
        }
    }
    return has_escapes(d) || quoted.length == 0 || quoted.data[quoted.length - 1] != '\\';
}

static size_t after_spaces(slice bytes, size_t at) {
    while (at < bytes.length && bytes.data[at] == ' ') {
        at++;
    }
    return at;
}

csv_field csv_read_field(const csv_dialect *d, slice bytes, size_t at, bool final) {
    size_t open = at;
    while (open < bytes.length && bytes.data[open] == ' ' &&
           !(d->notable[' '] &&
             (match_row_end(d, bytes, open, final) | match_sep(d, bytes, open, final)) != 0)) {
        open++;
    }
    if (open == bytes.length || bytes.data[open] != d->quote) {
        return read_bare(d, bytes, at, final);
    }
    size_t close = csv_find_closing_quote(d, bytes, open + 1);
    if (close == bytes.length) {
        return unsettled(bytes, CSV_IN_QUOTES);
    }
    csv_field field = read_bare(d, bytes, close + 1, final);
    size_t text = after_spaces((slice){bytes.data, field.end}, close + 1);
    /* Near the end of the bytes, what seems text may be the start of a separator or a row end. */
    bool certain = final || field.ending != CSV_AT_END ||
                   bytes.length - text > max_size(max_size(d->sep.length, d->row_end.longest), 2);
    if (text < field.end && certain &&
        !may_be_typed_quotes(d, (slice){bytes.data + open + 1, close - open - 1})) {
        return (csv_field){CSV_RUNAWAY, text, text, false};
    }
    field.plain = false;
    return field;
}

csv_field csv_read_column(const csv_dialect *d, slice record, size_t at) {
    if (d->quote != CSV_NONE || d->escape != CSV_NONE) {
        return csv_read_field(d, record, at, true);
    }
    const uint8_t *sep = memmem(record.data + at, record.length - at, d->sep.data, d->sep.length);
    size_t end = sep != NULL ? (size_t)(sep - record.data) : record.length;
    return (csv_field){sep != NULL ? CSV_AT_SEP : CSV_AT_END, end, end + d->sep.length, true};
}

static uint8_t unescaped(uint8_t letter) {
    static const char letters[] = "nrt0bfvZ";
    const char *found = letter != 0 ? strchr(letters, letter) : NULL;
    return found != NULL ? (uint8_t) "\n\r\t\0\b\f\v\x1a"[found - letters] : letter;
}

/* Copies RAW from *AT on, without its escapes. If it is QUOTED, stops at the closing quote. */
static size_t decode(const csv_dialect *d, slice raw, size_t *from, bool quoted, uint8_t *out) {
    size_t length = 0;
    size_t at = *from;
    for (; at < raw.length; at++) {
        if (!has_escapes(d)) {
            const uint8_t *quote = memchr(raw.data + at, d->quote, raw.length - at);
            size_t plain = quote != NULL ? (size_t)(quote - raw.data) - at : raw.length - at - 1;
            memcpy(out + length, raw.data + at, plain);
            length += plain;
            at += plain;
        }
        uint8_t byte = raw.data[at];
        if (at + 1 < raw.length && (quoted ? protects_next(d, raw, at) : byte == d->escape)) {
            at++;
            out[length++] = d->unescapes && byte == d->escape ? unescaped(raw.data[at]) : raw.data[at];
        } else if (quoted && byte == d->quote) {
            break;
        } else {
            out[length++] = byte;
        }
    }
    *from = at;
    return length;
}

size_t csv_field_value(const csv_dialect *d, slice raw, uint8_t *out) {
    size_t at = after_spaces(raw, 0);
    if (at < raw.length && raw.data[at++] == d->quote) {
        size_t length = decode(d, raw, &at, true, out);
        at = min_size(at + 1, raw.length);
        if (after_spaces(raw, at) == raw.length) {
            return length + decode(d, raw, &at, false, out + length);
        }
    }
    return decode(d, raw, &(size_t){0}, false, out);
}
