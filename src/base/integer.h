/* Decimal integers in text. */
#ifndef RECUT_BASE_INTEGER_H
#define RECUT_BASE_INTEGER_H

#include "base/bytes.h"

/* An optional sign and then digits, with nothing around them, as Java's Long.parseLong takes. */
static inline bool integer_parse(slice text, int64_t *value) {
    bool negative = text.length > 0 && text.data[0] == '-';
    size_t first = negative || (text.length > 0 && text.data[0] == '+');
    *value = 0;
    for (size_t at = first; at < text.length; at++) {
        int digit = text.data[at] - '0';
        if (digit < 0 || digit > 9 || __builtin_mul_overflow(*value, 10, value) ||
            __builtin_add_overflow(*value, negative ? -digit : digit, value)) {
            return false;
        }
    }
    return first < text.length;
}

#endif
