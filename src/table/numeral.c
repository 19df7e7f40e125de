#include "table/numeral.h"

/* More than any record has digits, so an exponent that is held here is still out of every type's range. */
#define GREATEST_EXPONENT ((int64_t)1 << 40)

/* The mantissa wraps around if there are too many digits, and is then not used. */
static inline const uint8_t *take_digits(const uint8_t *at, const uint8_t *end, uint64_t *mantissa) {
    uint64_t value = *mantissa;
    for (; at < end && is_digit(*at); at++) {
        value = value * 10 + (uint8_t)(*at - '0');
    }
    *mantissa = value;
    return at;
}

static bool add_exponent(const uint8_t *at, const uint8_t *end, numeral *n) {
    if ((*at++ | 0x20) != 'e' || at == end) {
        return false;
    }
    bool negative = *at == '-';
    at += negative || *at == '+';
    const uint8_t *first = at;
    int64_t exponent = 0;
    for (; at < end && is_digit(*at); at++) {
        exponent = exponent < GREATEST_EXPONENT ? exponent * 10 + (*at - '0') : exponent;
    }
    n->exponent += negative ? -exponent : exponent;
    n->is_integer = false;
    return at > first && at == end;
}

static size_t leading_zeros(slice digits) {
    size_t count = 0;
    while (count < digits.length && digits.data[count] == '0') {
        count++;
    }
    return count;
}

bool numeral_scan(slice text, uint8_t mark, numeral *n) {
    if (text.length == 0) {
        return false;
    }
    const uint8_t *end = text.data + text.length;
    const uint8_t *first = text.data + (text.data[0] == '-' || text.data[0] == '+');
    n->negative = text.data[0] == '-';
    n->is_padded = text.data[0] == '+';
    uint64_t mantissa = 0;
    const uint8_t *at = take_digits(first, end, &mantissa);
    n->whole = (slice){first, (size_t)(at - first)};
    n->is_integer = at == end || *at != mark;
    n->fraction = (slice){at, 0};
    if (!n->is_integer) {
        n->fraction.data = at + 1;
        at = take_digits(at + 1, end, &mantissa);
        n->fraction.length = (size_t)(at - n->fraction.data);
    }
    n->mantissa = mantissa;
    n->exponent = -(int64_t)n->fraction.length;
    n->digits = n->whole.length + n->fraction.length;
    if (n->digits == 0) {
        return false;
    }
    if (!is_digit(*first) || *first == '0') {
        size_t zeros = leading_zeros(n->whole);
        n->is_padded |= n->whole.length > 1;
        n->digits -= zeros + (zeros == n->whole.length ? leading_zeros(n->fraction) : 0);
    }
    return at == end || add_exponent(at, end, n);
}

numeral numeral_trimmed(const numeral *n) {
    numeral trimmed = *n;
    while (trimmed.digits > 0 && numeral_digit(&trimmed, trimmed.digits - 1) == 0) {
        (trimmed.fraction.length > 0 ? &trimmed.fraction : &trimmed.whole)->length--;
        trimmed.digits--;
        trimmed.exponent++;
    }
    trimmed.mantissa = 0;
    for (size_t i = 0; i < min_size(trimmed.digits, MANTISSA_DIGITS); i++) {
        trimmed.mantissa = trimmed.mantissa * 10 + numeral_digit(&trimmed, i);
    }
    return trimmed;
}

bool numeral_to_decimal(const numeral *n, unsigned precision, unsigned scale, int128 *value) {
    numeral exact = n->exponent + scale < 0 ? numeral_trimmed(n) : *n;
    int64_t zeros = exact.digits > 0 ? exact.exponent + scale : 0;
    if (zeros < 0 || (int64_t)exact.digits + zeros > precision) {
        return false;
    }
    int128 scaled = exact.digits <= MANTISSA_DIGITS ? exact.mantissa : 0;
    for (size_t i = 0; exact.digits > MANTISSA_DIGITS && i < exact.digits; i++) {
        scaled = scaled * 10 + numeral_digit(&exact, i);
    }
    for (; zeros > 0; zeros--) {
        scaled *= 10;
    }
    *value = exact.negative ? -scaled : scaled;
    return true;
}
