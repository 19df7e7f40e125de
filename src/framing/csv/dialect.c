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

static size_t match_line_end(slice bytes, size_t at, bool final) {
    const uint8_t *p = bytes.data + at;
    size_t left = bytes.length - at;
    if (p[0] != '\r') {
        return p[0] == '\n';
    }
    return left > 1 ? 1 + (size_t)(p[1] == '\n') : final ? 1 : DELIMITER_UNDECIDED;
}

static size_t match_row_end(const csv_dialect *d, slice bytes, size_t at, bool final) {
    if (d->row_end.text.length == 0) {
        return match_line_end(bytes, at, final);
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

size_t csv_find_closing_quote(const csv_dialect *d, slice bytes, size_t at) {
    while (at < bytes.length) {
        if (d->escape == CSV_NONE) {
            const uint8_t *quote = memchr(bytes.data + at, d->quote, bytes.length - at);
            at = quote != NULL ? (size_t)(quote - bytes.data) : bytes.length - 1;
        }
        uint8_t byte = bytes.data[at];
        if (byte == d->quote && (at + 1 == bytes.length || bytes.data[at + 1] != d->quote)) {
            return at;
        }
        at += byte == d->quote || byte == d->escape ? 2 : 1;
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
                                           (*length = match_line_end(bytes, at, final)) != 0)) {
            return at;
        }
    }
    *length = final ? 0 : DELIMITER_UNDECIDED;
    return at;
}

static bool holds_row_end(const csv_dialect *d, slice quoted) {
    for (size_t at = 0; at < quoted.length; at += max_size(match_escape(d, quoted, at, true), 1)) {
        if (d->notable[quoted.data[at]] && match_row_end(d, quoted, at, true) > 0) {
            return true;
        }
    }
    return false;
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
    size_t text = close + 1;
    while (text < field.end && bytes.data[text] == ' ') {
        text++;
    }
    /* Near the end of the bytes, what seems text may be the start of a separator or a row end. */
    bool certain = final || field.ending != CSV_AT_END ||
                   bytes.length - text > max_size(max_size(d->sep.length, d->row_end.longest), 2);
    if (text < field.end && certain && holds_row_end(d, (slice){bytes.data + open + 1, close - open - 1})) {
        return (csv_field){CSV_RUNAWAY, text, text, false};
    }
    field.plain = false;
    return field;
}

static uint8_t unescaped(uint8_t letter) {
    static const char letters[] = "nrt0bfvZ";
    const char *found = letter != 0 ? strchr(letters, letter) : NULL;
    return found != NULL ? (uint8_t) "\n\r\t\0\b\f\v\x1a"[found - letters] : letter;
}

size_t csv_field_value(const csv_dialect *d, slice raw, uint8_t *out) {
    size_t at = 0;
    while (at < raw.length && raw.data[at] == ' ') {
        at++;
    }
    bool quoted = at < raw.length && raw.data[at] == d->quote;
    size_t length = 0;
    for (at = quoted ? at + 1 : 0; at < raw.length; at++) {
        if (d->escape == CSV_NONE) {
            const uint8_t *quote = memchr(raw.data + at, d->quote, raw.length - at);
            size_t plain = quote != NULL ? (size_t)(quote - raw.data) - at : raw.length - at - 1;
            memcpy(out + length, raw.data + at, plain);
            length += plain;
            at += plain;
        }
        uint8_t byte = raw.data[at];
        bool followed = at + 1 < raw.length;
        if (followed && (byte == d->escape || (quoted && byte == d->quote && raw.data[at + 1] == byte))) {
            at++;
            out[length++] = d->unescapes && byte == d->escape ? unescaped(raw.data[at]) : raw.data[at];
        } else if (quoted && byte == d->quote) {
            quoted = false;
        } else {
            out[length++] = byte;
        }
    }
    return length;
}
