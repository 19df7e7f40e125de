/* One text as a cell of `json`, `csv`, `excel` or `tsv`, for write_table_kernel.c. Texts and outputs are
 * padded. */
#ifndef RECUT_RECORD_CELLS_H
#define RECUT_RECORD_CELLS_H

#include "base/json_text.h"
#include "fields/one_line.h"
#include "record/form.h"
#include "record/formula.h"
#include "simd/block.h"

typedef enum {
    SPECIAL_NOWHERE,
    SPECIAL_IN_JSON,
    SPECIAL_IN_CSV,
    SPECIAL_IN_QUOTES,
    SPECIAL_IN_TSV
} special_bytes;

ALWAYS_INLINE uint64_t find_special(block b, special_bytes special) {
    static const uint8_t in_csv[16] = {
        [0] = 1, ['"' % 16] = '"', ['\n'] = '\n', [',' % 16] = ',', ['\r'] = '\r'};
    static const uint8_t in_tsv[16] = {
        [0] = 1, ['\t'] = '\t', ['\n'] = '\n', ['\\' % 16] = '\\', ['\r'] = '\r'};
    switch (special) {
    case SPECIAL_NOWHERE:
        return 0;
    case SPECIAL_IN_JSON:
        return block_below(b, ' ') | block_match_either(b, '"', '\\');
    case SPECIAL_IN_QUOTES:
        return block_match(b, '"');
    default:
        return block_match_set(b, special == SPECIAL_IN_CSV ? in_csv : in_tsv);
    }
}

/* Copies TEXT up to its first special byte, and returns how much that is. */
ALWAYS_INLINE size_t copy_plain(slice text, special_bytes special, uint8_t *out) {
    size_t at = 0;
    uint64_t found = 0;
    do {
        block b = block_load(text.data + at);
        block_store(out + at, b);
        found = find_special(b, special);
    } while (found == 0 && (at += BLOCK) < text.length);
    return min_size(found != 0 ? at + mask_first(found) : at, text.length);
}

ALWAYS_INLINE uint8_t *put_escaped(slice text, special_bytes special, uint8_t *to) {
    for (size_t at = 0;; at++) {
        size_t plain = copy_plain((slice){text.data + at, text.length - at}, special, to);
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

static inline bool is_only_spaces(slice text) {
    while (text.length > 0 && text.data[text.length - 1] == ' ') {
        text.length--;
    }
    return text.length == 0;
}

/* Unquoted, a line of spaces would be read back as no row at all. */
ALWAYS_INLINE uint8_t *put_csv(slice text, bool as_text, bool is_alone, uint8_t *to) {
    *to = '\'';
    if (!(is_alone && is_only_spaces(text)) &&
        copy_plain(text, SPECIAL_IN_CSV, to + as_text) == text.length) {
        return to + as_text + text.length;
    }
    to[0] = '"';
    to[1] = '\'';
    to = put_escaped(text, SPECIAL_IN_QUOTES, to + 1 + as_text);
    *to = '"';
    return to + 1;
}

ALWAYS_INLINE recut_status append_padded(slice text, buffer *out, recut_error *err) {
    TRY(buffer_reserve(out, text.length, err));
    copy_plain(text, SPECIAL_NOWHERE, out->data + out->length);
    out->length += text.length;
    return RECUT_OK;
}

/* The most that put_cell writes for each byte of a text, and besides. */
ALWAYS_INLINE size_t cell_growth(form_kind kind) {
    return kind == FORM_JSON ? JSON_LONGEST_ESCAPE : 2;
}
enum { CELL_OVERHEAD = sizeof "\"'\"" };

/* IS_ALONE says that it is all of its row. */
ALWAYS_INLINE uint8_t *put_cell(form_kind kind, slice text, bool is_alone, uint8_t *to) {
    if (kind == FORM_JSON) {
        *to = '"';
        to = put_escaped(text, SPECIAL_IN_JSON, to + 1);
        *to = '"';
        return to + 1;
    }
    return kind == FORM_TSV ? put_escaped(text, SPECIAL_IN_TSV, to)
                            : put_csv(text, kind == FORM_EXCEL && is_formula(text), is_alone, to);
}

ALWAYS_INLINE recut_status append_cell(form_kind kind, slice text, bool is_alone, buffer *out,
                                       recut_error *err) {
    enum { LONG_TEXT = 64 * 1024 };
    if (kind == FORM_JSON && UNLIKELY(text.length > LONG_TEXT)) {
        return json_append_string(out, text, err); /* which makes room bit by bit */
    }
    TRY(buffer_reserve(out, cell_growth(kind) * text.length + CELL_OVERHEAD, err));
    out->length = (size_t)(put_cell(kind, text, is_alone, out->data + out->length) - out->data);
    return RECUT_OK;
}

#endif
