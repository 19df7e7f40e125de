/* The numbers that most files hold, read eight bytes at a time. Whatever is not one of them goes to
 * numeral_scan, which defines what a number is. */
#ifndef RECUT_TABLE_SHORT_NUMBER_H
#define RECUT_TABLE_SHORT_NUMBER_H

#include "fields/syntax.h"
#include "simd/mask.h"

/* It is SCALED / 10^PLACES, and inference allows it as a float64; with no places, as an int64 too. */
typedef struct {
    int64_t scaled;
    int places; /* negative if the text is no short number */
} short_number;

/* Bytes that are digits become their values. */
ALWAYS_INLINE uint64_t load_digits(const uint8_t *at) {
    uint64_t word = 0;
    memcpy(&word, at, sizeof word);
    return word ^ 0x3030303030303030;
}

ALWAYS_INLINE size_t leading_digit_count(uint64_t digits) {
    uint64_t others = ((digits + 0x7676767676767676) | digits) & 0x8080808080808080;
    return others != 0 ? mask_first(others) / 8 : 8;
}

/* The first COUNT, from 1 to 8. Neighbours are joined into pairs, then fours, then all eight. */
ALWAYS_INLINE uint64_t value_of_digits(uint64_t digits, size_t count) {
    digits <<= 64 - 8 * count;
    digits = digits * (10 << 8 | 1) >> 8 & 0x00FF00FF00FF00FF;
    digits = digits * (100 << 16 | 1) >> 16 & 0x0000FFFF0000FFFF;
    return digits * ((uint64_t)10000 << 32 | 1) >> 32;
}

static const uint32_t short_powers_of_ten[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000};

/* At most 15 digits, with at most 8 on either side of any MARK. TEXT is padded. */
ALWAYS_INLINE short_number short_number_scan(const uint8_t *text, size_t length, uint8_t mark) {
    const short_number none = {0, -1};
    bool negative = text[0] == '-';
    text += negative;
    length -= negative;
    uint64_t head = load_digits(text);
    size_t whole = min_size(leading_digit_count(head), length);
    if (UNLIKELY(whole == 0 || length > 16 || ((uint8_t)head == 0 && whole > 1))) {
        return none;
    }
    uint64_t value = value_of_digits(head, whole);
    size_t places = 0;
    if (whole < length) {
        bool has_mark = text[whole] == mark;
        size_t rest = length - whole - has_mark;
        uint64_t tail = load_digits(text + whole + has_mark);
        if (UNLIKELY(rest == 0 || whole + rest > 15 || leading_digit_count(tail) < rest)) {
            return none;
        }
        value = value * short_powers_of_ten[rest] + value_of_digits(tail, rest);
        places = has_mark ? rest : 0;
    }
    return UNLIKELY(negative && value == 0)
               ? none
               : (short_number){negative ? -(int64_t)value : (int64_t)value, (int)places};
}

/* A field that is such a number has nothing in it to decode. MARK is that of text, not of JSON. */
ALWAYS_INLINE short_number short_number_of(const field *value, uint8_t mark) {
    bool is_literal = value->kind == FIELD_LITERAL;
    return (is_literal || value->kind == FIELD_TEXT) && value->raw.length > 0
               ? short_number_scan(value->raw.data, value->raw.length, is_literal ? '.' : mark)
               : (short_number){0, -1};
}

/* Both operands are exact, so the one rounding is the right one. */
ALWAYS_INLINE double short_number_value(short_number n) {
    return (double)n.scaled / short_powers_of_ten[n.places];
}

#endif
