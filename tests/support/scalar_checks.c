#include "support/scalar_checks.h"

#include "table/scalar.h"
#include "table/short_number.h"
#include "table/type.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { LONGEST = 1100 };

/* The digits of a number from its first that is not 0, without the mark and the exponent. */
static size_t significant_digits(const char *text, char *digits) {
    size_t count = 0;
    for (; *text != '\0' && *text != 'e' && *text != 'E'; text++) {
        if (is_digit((uint8_t)*text) && (count > 0 || *text != '0')) {
            digits[count++] = *text;
        }
    }
    digits[count] = '\0';
    return count;
}

static double nearest(const char *text, bool single) {
    return single ? strtof(text, NULL) : strtod(text, NULL);
}

static bool survives(const char *text, bool single) {
    char written[LONGEST];
    char printed[LONGEST];
    char back[LONGEST];
    size_t count = significant_digits(text, written);
    double value = nearest(text, single);
    if (count == 0 || count > 800 || value == 0 || !isfinite(value)) {
        return count == 0;
    }
    snprintf(printed, sizeof printed, "%.*e", (int)count - 1, value);
    significant_digits(printed, back);
    return strcmp(written, back) == 0 || nearest(printed, single) != value;
}

static bool is_same(double a, double b) {
    return a == b && signbit(a) == signbit(b);
}

/* Digits follow the text, as another field's may. */
static short_number scan_short(const char *text) {
    uint8_t padded[LONGEST + BUFFER_PADDING];
    size_t length = strlen(text);
    memset(mempcpy(padded, text, length), '7', BUFFER_PADDING);
    return short_number_of(&(field){{padded, length}, FIELD_TEXT, false}, '.');
}

const char *check_number(const char *text) {
    numeral n;
    char *end = NULL;
    double wanted = strtod(text, &end);
    bool is_number = end != text && *end == '\0' && text[strspn(text, "0123456789+-.eE")] == '\0';
    if (numeral_scan(slice_of(text), &plain_marks, &n) != is_number) {
        return "it is scanned wrongly";
    }
    short_number quick = scan_short(text);
    if (quick.places >= 0 &&
        (!is_number || !looks_like_float(&n) || !is_same(short_number_value(quick), wanted) ||
         (quick.places == 0) != looks_like_integer(&n))) {
        return "it is wrong as a short number";
    }
    if (!is_number) {
        return NULL;
    }
    double wide = 0;
    float narrow = 0;
    bool fits = numeral_to_double(&n, &wide);
    if (fits != survives(text, false) || fits != numeral_fits_double(&n) ||
        (fits && !is_same(wide, wanted))) {
        return "its double is wrong";
    }
    fits = numeral_to_float(&n, &narrow);
    if (fits != survives(text, true) || (fits && !is_same(narrow, nearest(text, true)))) {
        return "its float is wrong";
    }
    int64_t integer = 0;
    fits = numeral_to_int64(&n, &integer);
    errno = 0;
    long long whole = strtoll(text, NULL, 10);
    if (n.is_integer ? fits != (errno == 0) || (fits && integer != whole)
                     : fits && (double)integer != wanted) {
        return "its integer is wrong";
    }
    int128 scaled = 0;
    if (numeral_to_decimal(&n, 15, 3, &scaled) && (double)scaled / 1000 != wanted) {
        return "its decimal is wrong";
    }
    return NULL;
}

const char *check_datetime(const char *text, const char *format) {
    recut_error err;
    datetime parsed;
    datetime_usual_formats(slice_of(text), ANY_USUAL_DATE | ANY_USUAL_TIME);
    if (date_format_check(format, &err) == RECUT_OK && datetime_parse(slice_of(text), format, &parsed) &&
        !parsed.has_time && parsed.microseconds % MICROSECONDS_PER_DAY != 0) {
        return "a date is not at midnight";
    }
    bool is_iso = datetime_parse_iso(slice_of(text), &parsed);
    if (iso_date_days(slice_of(text)) !=
        (is_iso && !parsed.has_time ? parsed.microseconds / MICROSECONDS_PER_DAY : NO_DATE)) {
        return "its days are wrong";
    }
    if (!is_iso || parsed.has_offset) {
        return NULL;
    }
    time_t seconds = parsed.microseconds / 1000000 - (parsed.microseconds % 1000000 < 0);
    struct tm parts;
    gmtime_r(&seconds, &parts);
    char back[80];
    snprintf(back, sizeof back, "%04d-%02d-%02d%c%02d:%02d:%02d", parts.tm_year + 1900, parts.tm_mon + 1,
             parts.tm_mday, text[10], parts.tm_hour, parts.tm_min, parts.tm_sec);
    return strncmp(text, back, strlen("2024-01-31T00:00:00")) == 0 || strncmp(text, back, strlen(text)) == 0
               ? NULL
               : "it is another moment";
}

/* Describes the columns without the struct around them. */
static bool describe(slice text, buffer *out) {
    recut_error err;
    data_type columns = {0};
    bool parsed = types_parse(text, &columns, &err) == RECUT_OK && type_child_count(&columns) > 0 &&
                  type_describe(&columns, out, &err) == RECUT_OK;
    type_free(&columns);
    if (parsed) {
        out->length -= strlen("struct<>");
        memmove(out->data, out->data + strlen("struct<"), out->length);
    }
    return parsed;
}

const char *check_types(const char *text) {
    buffer first = {0};
    buffer second = {0};
    bool holds =
        !describe(slice_of(text), &first) ||
        (describe(buffer_slice(&first), &second) && slice_equal(buffer_slice(&first), buffer_slice(&second)));
    buffer_free(&first);
    buffer_free(&second);
    return holds ? NULL : "its description reads back as another type";
}
