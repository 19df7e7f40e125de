/* What text may stand for. Inference and the columns that it typed ask the same questions here, so they
 * agree. */
#ifndef RECUT_TABLE_SCALAR_H
#define RECUT_TABLE_SCALAR_H

#include "table/spelling.h"

#include <math.h>

/* In any letter case. WORD has no capital. */
static inline bool spells_word(slice text, const char *word) {
    bool same = text.length == strlen(word);
    for (size_t i = 0; same && i < text.length; i++) {
        uint8_t byte = text.data[i];
        same = (byte >= 'A' && byte <= 'Z' ? byte | 0x20 : byte) == word[i];
    }
    return same;
}

static inline bool parse_bool(slice text, bool *value) {
    *value = spells_word(text, "true");
    return *value || spells_word(text, "false");
}

/* What a column takes that is given as bool. */
static inline bool parse_given_bool(slice text, bool *value) {
    static const char *const words[] = {"false", "true", "f", "t", "n", "y", "no", "yes", "0", "1"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (spells_word(text, words[i])) {
            *value = i % 2 == 1;
            return true;
        }
    }
    return false;
}

static inline bool parse_non_finite(slice text, double *value) {
    size_t sign = text.length > 0 && (text.data[0] == '-' || text.data[0] == '+');
    slice word = {text.data + sign, text.length - sign};
    bool is_nan = spells_word(text, "nan");
    *value = is_nan ? NAN : sign != 0 && text.data[0] == '-' ? -INFINITY : INFINITY;
    return is_nan || spells_word(word, "inf") || spells_word(word, "infinity");
}

/* What programs write where a number or a date is missing. */
static inline bool is_null_word(slice text) {
    return spells_word(text, "na") || spells_word(text, "null") || spells_word(text, "n/a") ||
           spells_word(text, "none") || spells_word(text, "\\n") || spells_word(text, "#n/a");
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
