/* Numbers as they are written, and their exact values. Nothing here depends on the locale, and nothing
 * rounds: a conversion that would change the value fails. */
#ifndef RECUT_TABLE_NUMERAL_H
#define RECUT_TABLE_NUMERAL_H

#include "base/bytes.h"

__extension__ typedef __int128 int128;
__extension__ typedef unsigned __int128 uint128;

enum { MANTISSA_DIGITS = 19, MOST_DECIMAL_DIGITS = 38 };

/* How numbers are written. */
typedef struct {
    uint8_t decimal;
    slice thousands; /* what may stand between groups of digits; or empty */
} number_marks;

static const number_marks plain_marks = {.decimal = '.'};

/* Its value is the digits of WHOLE and FRACTION, read as one integer, times 10^EXPONENT. */
typedef struct {
    slice whole, fraction;
    int64_t exponent;
    size_t digits;     /* from the first that is not 0 */
    uint64_t mantissa; /* that integer, if there are at most MANTISSA_DIGITS */
    bool negative;
    bool is_integer; /* written with no mark and no exponent */
    bool is_padded;  /* by a plus or by zeros, as telephone numbers and codes are */
    bool has_exponent, has_exponent_sign;
    uint8_t ungrouped[48]; /* where WHOLE lies if it was in groups, so a copy borrows from its original */
} numeral;

static inline bool numeral_has_groups(const numeral *n) {
    return n->whole.data == n->ungrouped;
}

/* The significant digit at INDEX, from 0. */
static inline unsigned numeral_digit(const numeral *n, size_t index) {
    size_t at = n->whole.length + n->fraction.length - n->digits + index;
    return (at < n->whole.length ? n->whole.data[at] : n->fraction.data[at - n->whole.length]) -
           (unsigned)'0';
}

#define MINUS_SIGN "\u2212" /* as Swedish and Finnish programs write it */

static inline size_t numeral_sign_length(slice text) {
    if (text.length > 0 && (text.data[0] == '-' || text.data[0] == '+')) {
        return 1;
    }
    return starts_with(text, slice_of(MINUS_SIGN)) ? strlen(MINUS_SIGN) : 0;
}

/* The length of the number that TEXT starts with, or 0: a sign, digits with at most one decimal mark among
 * them, and an exponent. Groups are of three digits or, between commas, as in India: 12,34,567. */
size_t numeral_scan_start(slice text, const number_marks *notation, numeral *n);

/* Whether all of TEXT is a number. */
static inline bool numeral_scan(slice text, const number_marks *notation, numeral *n) {
    return text.length > 0 && numeral_scan_start(text, notation, n) == text.length;
}

/* The same value without the zeros that end its digits. */
numeral numeral_trimmed(const numeral *n);

/* The value times 10^SCALE, if that is an integer of at most PRECISION digits. */
bool numeral_to_decimal(const numeral *n, unsigned precision, unsigned scale, int128 *value);

static inline bool numeral_to_int64(const numeral *n, int64_t *value) {
    if (n->exponent == 0 && n->digits < MANTISSA_DIGITS) {
        *value = n->negative ? -(int64_t)n->mantissa : (int64_t)n->mantissa;
        return true;
    }
    int128 wide = 0;
    bool fits = numeral_to_decimal(n, MANTISSA_DIGITS, 0, &wide) && wide >= INT64_MIN && wide <= INT64_MAX;
    *value = fits ? (int64_t)wide : 0;
    return fits;
}

/* Each gives the nearest value of its type, if that is finite and, rounded to as many digits, is N again. */
bool numeral_to_double(const numeral *n, double *value);
bool numeral_to_float(const numeral *n, float *value);

/* The one conversion that rounds: to the nearest double, or with SINGLE to the nearest float. */
double numeral_nearest(const numeral *n, bool single);

/* What numeral_to_double would return. Any 15 digits survive in a double that is not subnormal. */
static inline bool numeral_fits_double(const numeral *n) {
    double value = 0;
    return (n->digits <= 15 && n->exponent > -290 && n->exponent < 290) || numeral_to_double(n, &value);
}

#endif
