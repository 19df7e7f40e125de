#include "table/scalar_text.h"

#include "table/datetime.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

__extension__ typedef __int128 int128;
__extension__ typedef unsigned __int128 uint128;

static char *put_word(const char *word, char *out) {
    while (*word != '\0') {
        *out++ = *word++;
    }
    return out;
}

static char *put_digits(uint64_t number, size_t count, char *out) {
    for (size_t i = count; i > 0; i--, number /= 10) {
        out[i - 1] = (char)('0' + number % 10);
    }
    return out + count;
}

/* The last SCALE digits follow the point. */
static char *put_scaled(bool is_negative, uint128 magnitude, size_t scale, char *out) {
    enum { LOW_DIGITS = 19 };
    const uint64_t low_limit = 10000000000000000000U;
    char digits[2 * LONGEST_DECIMAL];
    char *end = magnitude < low_limit ? put_decimal(digits, (uint64_t)magnitude)
                                      : put_digits((uint64_t)(magnitude % low_limit), LOW_DIGITS,
                                                   put_decimal(digits, (uint64_t)(magnitude / low_limit)));
    const size_t count = (size_t)(end - digits);
    const size_t whole = count - min_size(count, scale);
    out = put_word(is_negative ? "-" : "", out);
    memcpy(out, whole > 0 ? digits : "0", max_size(whole, 1));
    out += max_size(whole, 1);
    if (scale > 0) {
        *out++ = '.';
        memset(out, '0', scale);
        out += scale;
        memcpy(out - (count - whole), digits + whole, count - whole);
    }
    return out;
}

/* Whatever the locale has for a decimal mark, the result has a point. */
static char *put_by_printing(double value, bool is_single, char *out) {
    char printed[LONGEST_SCALAR_TEXT];
    for (int digits = is_single ? FLT_DIG : DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(printed, sizeof printed, "%.*g", digits, value);
        if ((is_single ? strtof(printed, NULL) : strtod(printed, NULL)) == value) {
            break;
        }
    }
    for (const char *at = printed; *at != '\0'; at++) {
        if (strchr("0123456789e+-", *at) != NULL) {
            *out++ = *at;
        } else if (at > printed && is_digit((uint8_t)at[-1])) {
            *out++ = '.';
        }
    }
    return out;
}

/* An integer below 10^15 and a power of ten up to that are exact, so their quotient is the double that a
 * reader makes of those digits. That settles the usual numbers, which printf takes ten times as long for. */
static char *put_float(double value, bool is_single, char *out) {
    if (!isfinite(value)) {
        return put_word(isnan(value) ? "NaN" : value > 0 ? "Infinity" : "-Infinity", out);
    }
    const double magnitude = fabs(value);
    double power = 1;
    for (size_t scale = 0; !is_single && scale <= DBL_DIG && magnitude * power < 1e15; scale++) {
        const int64_t scaled = llrint(magnitude * power);
        if ((double)scaled / power == magnitude) {
            return put_scaled(signbit(value) != 0, (uint64_t)scaled, scale, out);
        }
        power *= 10;
    }
    return put_by_printing(value, is_single, out);
}

/* Counted from the first of March in the year 0, leap days come last in each year and in each cycle. */
static char *put_date(int64_t days_since_1970, char *out) {
    enum { DAYS_BEFORE_1970 = 719468, DAYS_IN_400_YEARS = 146097, DAYS_IN_4_YEARS = 1461 };
    enum { DAYS_IN_5_MONTHS = 153 };
    const uint64_t quarter_days = 4 * (uint64_t)(days_since_1970 + DAYS_BEFORE_1970) + 3;
    const uint64_t in_century = quarter_days % DAYS_IN_400_YEARS | 3;
    const uint64_t year = quarter_days / DAYS_IN_400_YEARS * 100 + in_century / DAYS_IN_4_YEARS;
    const uint64_t fifth_days = 5 * (in_century % DAYS_IN_4_YEARS / 4) + 2;
    const uint64_t months_since_january = fifth_days / DAYS_IN_5_MONTHS + 2;
    const uint64_t calendar_year = year + months_since_january / 12;
    /* An offset can take the last day of 9999 into the next year. */
    out = put_word("-", put_digits(calendar_year, calendar_year > 9999 ? 5 : 4, out));
    out = put_word("-", put_digits(months_since_january % 12 + 1, 2, out));
    return put_digits(fifth_days % DAYS_IN_5_MONTHS / 5 + 1, 2, out);
}

enum { NANOSECONDS_PER_SECOND = 1000000000 };

static char *put_time(uint64_t nanoseconds, char *out) {
    const uint64_t seconds = nanoseconds / NANOSECONDS_PER_SECOND;
    out = put_word(":", put_digits(seconds / 3600, 2, out));
    out = put_word(":", put_digits(seconds / 60 % 60, 2, out));
    out = put_digits(seconds % 60, 2, out);
    uint64_t fraction = nanoseconds % NANOSECONDS_PER_SECOND;
    size_t digits = 9;
    for (; digits > 0 && fraction % 1000 == 0; digits -= 3) {
        fraction /= 1000;
    }
    return digits > 0 ? put_digits(fraction, digits, put_word(".", out)) : out;
}

static char *put_timestamp(type_kind kind, int64_t ticks, char *out) {
    const int64_t nanoseconds_per_tick = kind == TYPE_TIMESTAMP || kind == TYPE_TIMESTAMP_UTC ? 1000 : 1;
    const int64_t per_day = MICROSECONDS_PER_DAY * 1000 / nanoseconds_per_tick;
    const int64_t within_day = (ticks % per_day + per_day) % per_day;
    out = put_word("T", put_date(ticks / per_day - (ticks % per_day < 0), out));
    out = put_time((uint64_t)(within_day * nanoseconds_per_tick), out);
    return put_word(kind == TYPE_TIMESTAMP_UTC || kind == TYPE_TIMESTAMP_NS_UTC ? "Z" : "", out);
}

char *put_scalar_text(const column *c, size_t row, char *out) {
    const size_t width = type_kinds[c->kind].width;
    union {
        int8_t i8;
        int16_t i16;
        int32_t i32;
        int64_t i64;
        int128 i128;
        float f32;
        double f64;
    } value;
    memcpy(&value, c->values.data + row * width, sizeof value); /* the buffer is padded */
    switch (c->kind) {
    case TYPE_BOOL:
        return put_word(value.i8 != 0 ? "true" : "false", out);
    case TYPE_FLOAT32:
    case TYPE_FLOAT64:
        return put_float(c->kind == TYPE_FLOAT32 ? value.f32 : value.f64, c->kind == TYPE_FLOAT32, out);
    case TYPE_DECIMAL:
        return put_scaled(value.i128 < 0, (uint128)(value.i128 < 0 ? -value.i128 : value.i128),
                          c->type->scale, out);
    case TYPE_DATE:
        return put_date(value.i32, out);
    case TYPE_TIME:
        return put_time((uint64_t)value.i64 * 1000, out);
    default:
        break;
    }
    if (kind_has_date(c->kind)) {
        return put_timestamp(c->kind, value.i64, out);
    }
    const int64_t integer = width == 1   ? value.i8
                            : width == 2 ? value.i16
                            : width == 4 ? value.i32
                                         : value.i64;
    *out = '-';
    return put_decimal(out + (integer < 0), integer < 0 ? 0 - (uint64_t)integer : (uint64_t)integer);
}
