/* What text may stand for. Inference and the columns that it typed ask the same questions here, so they
 * agree. */
#ifndef RECUT_TABLE_SCALAR_H
#define RECUT_TABLE_SCALAR_H

#include "table/datetime.h"
#include "table/numeral.h"

#include <math.h>

/* The options "decimal-mark" and "date-format". */
typedef struct {
    uint8_t decimal_mark;
    const char *date_format; /* or NULL */
    /* For a consumer that knows the time zone: a timestamp[us,UTC] holds twice its microseconds, plus 1 if it
     * was written without an offset, and a timestamp[us] takes no offset. */
    bool marks_local_times;
} spelling;

/* WORD is of small letters. */
static inline bool spells_word(slice text, const char *word) {
    bool same = text.length == strlen(word);
    for (size_t i = 0; same && i < text.length; i++) {
        same = (text.data[i] | 0x20) == word[i];
    }
    return same;
}

static inline bool parse_bool(slice text, bool *value) {
    *value = spells_word(text, "true");
    return *value || spells_word(text, "false");
}

static inline bool parse_non_finite(slice text, double *value) {
    size_t sign = text.length > 0 && (text.data[0] == '-' || text.data[0] == '+');
    slice word = {text.data + sign, text.length - sign};
    bool is_nan = spells_word(text, "nan");
    *value = is_nan ? NAN : sign != 0 && text.data[0] == '-' ? -INFINITY : INFINITY;
    return is_nan || spells_word(word, "inf") || spells_word(word, "infinity");
}

static inline bool parse_datetime(const spelling *s, slice text, datetime *value) {
    if (s->date_format == NULL) {
        return datetime_parse_iso(text, value);
    }
    return datetime_parse(text, s->date_format, value) ||
           (!date_format_contradicts_iso(s->date_format) && datetime_parse_iso(text, value));
}

/* These two say whether inference allows the type, should the value fit it. -0 would lose its sign. */
static inline bool looks_like_integer(const numeral *n) {
    return n->is_integer && !n->is_padded && !(n->negative && n->digits == 0);
}

static inline bool looks_like_float(const numeral *n) {
    return !n->is_padded &&
           (!n->is_integer || (n->digits <= MANTISSA_DIGITS && n->mantissa <= (uint64_t)1 << 53));
}

#endif
