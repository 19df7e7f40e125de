/* The fractions of up to 19 digits that programs print for a double. Whatever is not one of them goes to
 * numeral_to_double, which defines what fits. */
#ifndef RECUT_TABLE_LONG_FRACTION_H
#define RECUT_TABLE_LONG_FRACTION_H

#include "table/short_number.h"

enum {
    MOST_LONG_PLACES = 22 /* 10^22 is exact as a double */,
    LEAST_LONG_BYTES = 10 /* all shorter ones are short numbers */
};

/* Inference allows it as a float64. */
typedef struct {
    double value;
    unsigned places; /* 0 if the text is no long fraction */
    bool ends_in_zero;
} long_fraction;

/* Adds the COUNT bytes at TEXT to *VALUE, and says whether they are digits that keep it within 19. */
ALWAYS_INLINE bool append_digits(const uint8_t *text, size_t count, uint64_t *value) {
    const uint64_t digits = load_digits(text) << (32 - 4 * count) << (32 - 4 * count);
    const bool fits = *value < (uint64_t)short_powers_of_ten[8 - count] * 100000000000U;
    *value = *value * short_powers_of_ten[count] + value_of_digits(digits, 8);
    return fits & ((((digits + 0x7676767676767676) | digits) & 0x8080808080808080) == 0);
}

/* A division in doubles comes within two steps of the nearest one, K times a power of two. Then
 * MANTISSA * 2^SHIFT - K * 5^PLACES says exactly how far off that is, and is small enough to be taken modulo
 * 2^64. False if the nearest is not plain to see, or does not round to the same digits. */
ALWAYS_INLINE bool nearest_double(uint64_t mantissa, unsigned places, double *value) {
    static const uint64_t fives[MOST_LONG_PLACES + 1] = {1,
                                                         5,
                                                         25,
                                                         125,
                                                         625,
                                                         3125,
                                                         15625,
                                                         78125,
                                                         390625,
                                                         1953125,
                                                         9765625,
                                                         48828125,
                                                         244140625,
                                                         1220703125,
                                                         6103515625,
                                                         30517578125,
                                                         152587890625,
                                                         762939453125,
                                                         3814697265625,
                                                         19073486328125,
                                                         95367431640625,
                                                         476837158203125,
                                                         2384185791015625};
    enum { FRACTION_BITS = 52, BIAS = 1023 + FRACTION_BITS, MARGIN = 4 };
    const uint64_t one = (uint64_t)1 << FRACTION_BITS;
    const int64_t five = (int64_t)fives[places];
    const double near = (double)(int64_t)(mantissa >> 11) * 2048 + (double)(int64_t)(mantissa & 2047);
    const double quotient = near / ((double)five * (double)(1 << places));
    uint64_t bits = 0;
    memcpy(&bits, &quotient, sizeof bits);
    const uint64_t fraction = bits & (one - 1);
    const int shift = BIAS - (int)(bits >> FRACTION_BITS) - (int)places;
    if (UNLIKELY((shift < 0) | (fraction - MARGIN >= one - 2 * (uint64_t)MARGIN))) {
        return false;
    }
    int64_t error = (int64_t)((shift < 64 ? mantissa << shift : 0) - (one + fraction) * (uint64_t)five);
    const int steps =
        (2 * error > five) + (2 * error > 3 * five) - (2 * error < -five) - (2 * error < -3 * five);
    error -= steps * five;
    bits += (uint64_t)(int64_t)steps;
    memcpy(value, &bits, sizeof bits);
    const uint64_t twice = 2 * (uint64_t)(error < 0 ? -error : error);
    return (twice < (uint64_t)five) & (twice >> (shift < 63 ? shift : 63) == 0);
}

/* It has 1 to 16 digits, MARK, and then more. One that might have points of thousands is none, and neither is
 * one so round that it could be a power of ten, below which digits are finer. TEXT is padded. */
ALWAYS_INLINE long_fraction long_fraction_scan(const uint8_t *text, size_t length, uint8_t mark) {
    const long_fraction none = {0};
    const bool negative = text[0] == '-';
    text += negative;
    length -= negative;
    size_t whole = leading_digit_count(load_digits(text));
    uint64_t mantissa = 0;
    bool is_sound = append_digits(text, whole, &mantissa);
    if (UNLIKELY(whole == 8)) {
        whole += leading_digit_count(load_digits(text + 8));
        is_sound &= append_digits(text + 8, whole - 8, &mantissa);
    }
    const size_t places = length - whole - 1;
    if (UNLIKELY((whole == 0) | (places - 1 >= MOST_LONG_PLACES) | (text[whole] != mark) |
                 ((text[0] == '0') & (whole > 1)) | ((places == 3) & (whole <= 3)))) {
        return none;
    }
    const size_t first = min_size(places, 8);
    const size_t second = min_size(places - first, 8);
    const uint8_t *fraction = text + whole + 1;
    is_sound &= append_digits(fraction, first, &mantissa);
    is_sound &= append_digits(fraction + first, second, &mantissa);
    is_sound &= append_digits(fraction + first + second, places - first - second, &mantissa);
    double size = 0;
    if (UNLIKELY(!is_sound || mantissa % 100000000 == 0 ||
                 !nearest_double(mantissa, (unsigned)places, &size))) {
        return none;
    }
    static const double signs[] = {1, -1};
    return (long_fraction){size * signs[negative], (unsigned)places, text[length - 1] == '0'};
}

#endif
