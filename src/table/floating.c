/* Numerals as binary floating point. A number is taken only if it can be had back, which no parser of floats
 * says: so the usual cases are settled by exact arithmetic, and the rest by the C library, there and back. */
#include "table/numeral.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* The exact value of a double has at most 767 significant digits. */
enum { MOST_DIGITS = 800, EXPONENT_ROOM = 32 };

/* Each is exact as a double; up to 10^10, as a float too. */
static const double powers_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                       1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

/* Digits and an exponent with no mark between them, which every locale reads alike. */
typedef struct {
    char text[MOST_DIGITS + EXPONENT_ROOM];
} plain_number;

static double nearest(const plain_number *number, bool single) {
    return single ? strtof(number->text, NULL) : strtod(number->text, NULL);
}

static void spell_rounded(double value, size_t digits, plain_number *out) {
    char printed[MOST_DIGITS + 2 * EXPONENT_ROOM];
    snprintf(printed, sizeof printed, "%.*e", (int)digits - 1, value);
    const char *at = printed;
    for (size_t count = 0; count < digits; at++) {
        out->text[count] = *at;
        count += is_digit((uint8_t)*at);
    }
    long exponent = strtol(strrchr(printed, 'e') + 1, NULL, 10) - (long)(digits - 1);
    snprintf(out->text + digits, EXPONENT_ROOM, "e%ld", exponent);
}

/* Any digits past the most are dropped. */
static void spell_numeral(const numeral *n, plain_number *out) {
    const size_t digits = min_size(n->digits, MOST_DIGITS);
    for (size_t i = 0; i < digits; i++) {
        out->text[i] = (char)('0' + numeral_digit(n, i));
    }
    snprintf(out->text + digits, EXPONENT_ROOM, "e%lld",
             (long long)n->exponent + (long long)(n->digits - digits));
}

static bool convert_by_printing(const numeral *n, bool single, double *magnitude) {
    if (n->digits > MOST_DIGITS) {
        return false;
    }
    plain_number written;
    spell_numeral(n, &written);
    *magnitude = nearest(&written, single);
    if (!isfinite(*magnitude) || *magnitude == 0) {
        return false;
    }
    if (!single && n->digits <= DBL_DIG && *magnitude >= DBL_MIN) {
        return true;
    }
    plain_number rounded;
    spell_rounded(*magnitude, n->digits, &rounded);
    /* Just below a power of two, values lie twice as close, so its rounded digits may name its neighbour. The
     * digits that do name it, and that programs print for it, are then the next ones up. */
    return strcmp(written.text, rounded.text) == 0 || nearest(&rounded, single) != *magnitude;
}

/* For the 16 to 19 digits that programs print. The number is MANTISSA / 5^PLACES / 2^PLACES, so one division
 * gives both the nearest double and how far off that is. False leaves the question open. */
static bool convert_by_division(uint64_t mantissa, unsigned places, double *magnitude) {
    uint64_t divisor = 1;
    for (uint64_t base = 5, rest = places; rest > 0; base *= base, rest >>= 1) {
        divisor *= (rest & 1) != 0 ? base : 1;
    }
    /* The quotient gets 63 or 64 bits. */
    int shift = 63 + __builtin_clzll(mantissa) - __builtin_clzll(divisor);
    uint128 dividend = (uint128)mantissa << shift;
    uint64_t quotient = (uint64_t)(dividend / divisor);
    bool inexact = (uint128)quotient * divisor != dividend;
    int dropped = 64 - __builtin_clzll(quotient) - DBL_MANT_DIG;
    uint64_t kept = quotient >> dropped;
    uint64_t half = (uint64_t)1 << (dropped - 1);
    kept += (quotient & half) != 0 && ((quotient & (half - 1)) != 0 || inexact || (kept & 1) != 0);
    uint128 back = ((uint128)kept << dropped) * divisor;
    uint128 error = back > dividend ? back - dividend : dividend - back;
    *magnitude = ldexp((double)kept, dropped - shift - (int)places);
    return 2 * error < (uint128)1 << shift;
}

static bool double_magnitude(const numeral *n, double *magnitude) {
    enum { MOST_POWER = COUNT_OF(powers_of_ten) - 1, MOST_PLACES = 27 /* 5^27 is below 2^63 */ };
    if (n->digits == 0) {
        *magnitude = 0;
        return true;
    }
    /* Both operands are exact, so the one rounding is the right one. */
    if (n->digits <= DBL_DIG && n->exponent >= -MOST_POWER && n->exponent <= MOST_POWER) {
        double mantissa = (double)(int64_t)n->mantissa;
        *magnitude =
            n->exponent < 0 ? mantissa / powers_of_ten[-n->exponent] : mantissa * powers_of_ten[n->exponent];
        return true;
    }
    /* Below a power of ten the digits are finer, so being within half of its last one proves nothing. */
    bool divides = n->digits <= MANTISSA_DIGITS && n->exponent <= 0 && n->exponent >= -MOST_PLACES &&
                   n->mantissa != (uint64_t)powers_of_ten[n->digits - 1];
    return (divides && convert_by_division(n->mantissa, (unsigned)-n->exponent, magnitude)) ||
           convert_by_printing(n, false, magnitude);
}

bool numeral_to_double(const numeral *n, double *value) {
    double magnitude = 0;
    bool fits = double_magnitude(n, &magnitude);
    *value = n->negative ? -magnitude : magnitude;
    return fits;
}

bool numeral_to_float(const numeral *n, float *value) {
    enum { MOST_PLACES = 10 };
    double magnitude = 0;
    if (n->digits <= FLT_DIG && n->exponent <= 0 && n->exponent >= -MOST_PLACES) {
        magnitude = (float)n->mantissa / (float)powers_of_ten[-n->exponent];
    } else if (n->digits > 0 && !convert_by_printing(n, true, &magnitude)) {
        return false;
    }
    *value = (float)(n->negative ? -magnitude : magnitude);
    return true;
}

double numeral_nearest(const numeral *n, bool single) {
    float narrow = 0;
    double wide = 0;
    if (n->digits <= (single ? FLT_DIG : MANTISSA_DIGITS) &&
        (single ? numeral_to_float(n, &narrow) : numeral_to_double(n, &wide))) {
        return single ? narrow : wide;
    }
    plain_number written;
    spell_numeral(n, &written);
    return n->negative ? -nearest(&written, single) : nearest(&written, single);
}
