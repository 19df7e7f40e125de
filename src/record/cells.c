#include "record/cells.h"

#include "base/json_text.h"
#include "record/cells_kernel.h"
#include "record/one_line.h"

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

static uint8_t *put_escaped(isa which, slice text, special_bytes special, uint8_t *to) {
    for (size_t at = 0;; at++) {
        size_t plain = copy_plain_text[which]((slice){text.data + at, text.length - at}, special, to);
        to += plain;
        if ((at += plain) == text.length) {
            return to;
        }
        if (special == SPECIAL_IN_JSON) {
            to = json_put_byte(to, text.data[at]);
        } else {
            *to++ = special == SPECIAL_IN_TSV ? '\\' : '"';
            *to++ = special == SPECIAL_IN_TSV ? escape_letter(text.data[at]) : '"';
        }
    }
}

static uint8_t *put_csv(isa which, slice text, bool as_text, bool is_alone, uint8_t *to) {
    *to = '\'';
    /* Unquoted, a line of spaces would be read back as no row at all. */
    bool is_blank_row = is_alone && skip_all(text, 0, " ") == text.length;
    if (!is_blank_row && copy_plain_text[which](text, SPECIAL_IN_CSV, to + as_text) == text.length) {
        return to + as_text + text.length;
    }
    to[0] = '"';
    to[1] = '\'';
    to = put_escaped(which, text, SPECIAL_IN_QUOTES, to + 1 + as_text);
    *to = '"';
    return to + 1;
}

recut_status append_cell(form_kind kind, isa which, slice text, bool is_alone, buffer *out,
                         recut_error *err) {
    enum { LONG_TEXT = 64 * 1024 };
    if (kind == FORM_JSON && text.length > LONG_TEXT) {
        return json_append_string(out, text, err); /* which makes room bit by bit */
    }
    TRY(buffer_reserve(out, (kind == FORM_JSON ? JSON_LONGEST_ESCAPE : 2) * text.length + sizeof "\"'\"",
                       err));
    uint8_t *to = out->data + out->length;
    if (kind == FORM_JSON) {
        *to = '"';
        to = put_escaped(which, text, SPECIAL_IN_JSON, to + 1);
        *to++ = '"';
    } else if (kind == FORM_TSV) {
        to = put_escaped(which, text, SPECIAL_IN_TSV, to);
    } else {
        to = put_csv(which, text, kind == FORM_EXCEL && would_run(text), is_alone, to);
    }
    out->length = (size_t)(to - out->data);
    return RECUT_OK;
}
