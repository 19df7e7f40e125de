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

/* These two return where what they take ends, which is AT if it is not there. */

static const uint8_t *take_exponent(const uint8_t *at, const uint8_t *end, numeral *n) {
    if (end - at < 2 || (*at | 0x20) != 'e') {
        return at;
    }
    bool negative = at[1] == '-';
    const uint8_t *digit = at + 1 + (negative || at[1] == '+');
    if (digit == end || !is_digit(*digit)) {
        return at;
    }
    int64_t exponent = 0;
    for (; digit < end && is_digit(*digit); digit++) {
        exponent = exponent < GREATEST_EXPONENT ? exponent * 10 + (*digit - '0') : exponent;
    }
    n->exponent += negative ? -exponent : exponent;
    n->is_integer = false;
    n->has_exponent = true;
    n->has_exponent_sign = !is_digit(at[1]);
    return digit;
}

/* N has the first group as its whole part. */
static const uint8_t *take_groups(const uint8_t *at, const uint8_t *end, slice mark, numeral *n) {
    if (n->whole.length == 0 || n->whole.length > 3 || n->whole.data[0] == '0') {
        return at;
    }
    const uint8_t *next = at;
    uint64_t mantissa = n->mantissa;
    size_t length = n->whole.length;
    size_t width = 0; /* of the last group */
    bool are_threes = true;
    bool are_indian = mark.data[0] == ',' && length < 3;
    memcpy(n->ungrouped, n->whole.data, length);
    while ((size_t)(end - next) > mark.length && memcmp(next, mark.data, mark.length) == 0 &&
           is_digit(next[mark.length])) {
        are_indian &= width == 0 || width == 2;
        const uint8_t *first = next + mark.length;
        next = take_digits(first, end, &mantissa);
        width = (size_t)(next - first);
        are_threes &= width == 3;
        if (length + width > sizeof n->ungrouped) {
            return at;
        }
        memcpy(n->ungrouped + length, first, width);
        length += width;
    }
    if (width != 3 || !(are_threes || are_indian)) {
        return at;
    }
    n->whole = (slice){n->ungrouped, length};
    n->mantissa = mantissa;
    return next;
}

static size_t leading_zeros(slice digits) {
    size_t count = 0;
    while (count < digits.length && digits.data[count] == '0') {
        count++;
    }
    return count;
}

size_t numeral_scan_start(slice text, const number_marks *notation, numeral *n) {
    if (text.length == 0) {
        return 0;
    }
    const uint8_t *end = text.data + text.length;
    const uint8_t *first = text.data + numeral_sign_length(text);
    n->negative = first > text.data && text.data[0] != '+';
    n->is_padded = text.data[0] == '+';
    n->has_exponent = n->has_exponent_sign = false;
    n->mantissa = 0;
    const uint8_t *at = take_digits(first, end, &n->mantissa);
    n->whole = (slice){first, (size_t)(at - first)};
    at = notation->thousands.length > 0 ? take_groups(at, end, notation->thousands, n) : at;
    n->is_integer = at == end || *at != notation->decimal;
    n->fraction = (slice){at, 0};
    if (!n->is_integer) {
        n->fraction.data = at + 1;
        at = take_digits(at + 1, end, &n->mantissa);
        n->fraction.length = (size_t)(at - n->fraction.data);
    }
    n->exponent = -(int64_t)n->fraction.length;
    n->digits = n->whole.length + n->fraction.length;
    if (n->digits == 0) {
        return 0;
    }
    if (!is_digit(*first) || *first == '0') {
        size_t zeros = leading_zeros(n->whole);
        n->is_padded |= n->whole.length > 1;
        n->digits -= zeros + (zeros == n->whole.length ? leading_zeros(n->fraction) : 0);
    }
    return (size_t)(take_exponent(at, end, n) - text.data);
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
