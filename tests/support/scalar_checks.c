#include "support/scalar_checks.h"

#include "table/evidence_covers.h"
#include "table/put_scalar.h"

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
    char ascii[LONGEST];
    numeral n;
    if (starts_with(slice_of(text), slice_of(MINUS_SIGN))) {
        snprintf(ascii, sizeof ascii, "-%s", text + strlen(MINUS_SIGN));
        bool is_read = numeral_scan(slice_of(text), &plain_marks, &n);
        return (is_read && !n.negative) || is_read != numeral_scan(slice_of(ascii), &plain_marks, &n)
                   ? "its sign is misread"
                   : NULL;
    }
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

/* The C library's parts of the moment, read again, must be the same moment. */
static bool survives_printing(const datetime *parsed) {
    int64_t rest = (parsed->microseconds % 1000000 + 1000000) % 1000000;
    struct tm parts;
    gmtime_r(&(time_t){(parsed->microseconds - rest) / 1000000}, &parts);
    char printed[120];
    snprintf(printed, sizeof printed, "%04d-%02d-%02dT%02d:%02d:%02d.%06d%03d", parts.tm_year + 1900,
             parts.tm_mon + 1, parts.tm_mday, parts.tm_hour, parts.tm_min, parts.tm_sec, (int)rest,
             parsed->nanoseconds);
    datetime back;
    return datetime_parse_iso(slice_of(printed), &back) && back.microseconds == parsed->microseconds &&
           back.nanoseconds == parsed->nanoseconds;
}

/* Warnings advise these formats, so each must read what it is said to fit. */
static const char *check_usual_formats(slice text) {
    datetime first;
    const unsigned fitting = datetime_parse_usual(text, ANY_USUAL_FORMAT, &first);
    for (unsigned i = 0; i < USUAL_FORMATS; i++) {
        datetime alone;
        datetime by_format;
        const unsigned format = 1U << i;
        if (datetime_parse_usual(text, format, &alone) != (fitting & format)) {
            return "a usual format depends on the others";
        }
        if ((fitting & format) != 0 && !first.is_ambiguous && alone.microseconds != first.microseconds) {
            return "it is ambiguous, and does not say so";
        }
        if ((fitting & format & ~(unsigned)USUAL_MONTH_NAME) != 0 &&
            (!datetime_parse(text, datetime_usual_format(i), &by_format) ||
             ((format & USUAL_SHORT_YEAR) == 0 && by_format.microseconds != alone.microseconds))) {
            return "the format that is advised does not read it";
        }
    }
    return NULL;
}

const char *check_datetime(const char *text, const char *format) {
    recut_error err;
    datetime parsed;
    if (date_format_check(format, &err) == RECUT_OK && datetime_parse(slice_of(text), format, &parsed) &&
        !parsed.has_time && parsed.microseconds % MICROSECONDS_PER_DAY != 0) {
        return "a date is not at midnight";
    }
    if (time_parse(slice_of(text), true, &parsed) &&
        (parsed.microseconds < 0 || parsed.microseconds >= MICROSECONDS_PER_DAY)) {
        return "a time is not within its day";
    }
    bool is_iso = datetime_parse_iso(slice_of(text), &parsed);
    if (iso_date_days(slice_of(text)) !=
        (is_iso && !parsed.has_time ? parsed.microseconds / MICROSECONDS_PER_DAY : NO_DATE)) {
        return "its days are wrong";
    }
    if (is_iso && !parsed.has_offset && !survives_printing(&parsed)) {
        return "it is another moment";
    }
    return check_usual_formats(slice_of(text));
}

enum { MOST_VALUES = 8 };

static scalar_choice choice_of(const slice *values, size_t count, size_t cut, const spelling *s) {
    evidence_tree parts[2] = {0};
    for (size_t i = 0; i < count; i++) {
        evidence_tree *part = &parts[i >= cut];
        uint8_t padded[LONGEST + BUFFER_PADDING] = {0};
        const field value = {
            {memcpy(padded, values[i].data, values[i].length), values[i].length}, FIELD_TEXT, false};
        /* Without a cut, no value is passed over. */
        if (cut == count || !evidence_covers_at_a_glance(&part->root, s, &value)) {
            evidence_add_scalar(part, &part->root, s, values[i]);
        }
    }
    scalar_evidence_merge(&parts[0].root.scalars, &parts[1].root.scalars);
    return scalar_choose(&parts[0].root.scalars, (number_context){0});
}

static bool all_fit(const slice *values, size_t count, scalar_choice choice, const spelling *s) {
    recut_error err;
    const data_type type = {.kind = choice.kind, .spelling = choice.spelling, .is_inferred = true};
    column c = {0};
    bool fit = column_init(&c, &type, &err) == RECUT_OK;
    for (size_t i = 0; fit && choice.kind != TYPE_STRING && i < count; i++) {
        fit = column_prepare(&c, c.length, &err) == RECUT_OK &&
              (put_scalar(s, &c, values[i], false) || is_null_word(values[i]));
    }
    column_free(&c);
    return fit;
}

static const char *check_column_with(const slice *values, size_t count, const spelling *s) {
    const scalar_choice whole = choice_of(values, count, count, s);
    for (size_t cut = 0; cut < count; cut++) {
        const scalar_choice merged = choice_of(values, count, cut, s);
        if (merged.kind != whole.kind || merged.spelling != whole.spelling || merged.doubt != whole.doubt ||
            merged.formats != whole.formats) {
            return "its type depends on where it is cut";
        }
    }
    return all_fit(values, count, whole, s) ? NULL
                                            : "a value does not fit the type that was inferred from it";
}

const char *check_column(const char *text) {
    slice values[MOST_VALUES];
    size_t count = 0;
    for (const char *at = text; *at != '\0' && count < MOST_VALUES; at += *at == '|') {
        size_t length = strcspn(at, "|");
        values[count] = without_white_space((slice){(const uint8_t *)at, length});
        count += values[count].length > 0;
        at += length;
    }
    static const char *const settings[][2] = {{"jobs", "1"},
                                              {"decimal-mark", ","},
                                              {"decimal-mark", "."},
                                              {"thousands", ","},
                                              {"date-format", "%d/%m/%Y"},
                                              {"date-format", "%Y%m%d"},
                                              {"date-format", "%Y-%d-%m"}};
    const char *fault = NULL;
    for (size_t i = 0; fault == NULL && i < COUNT_OF(settings); i++) {
        recut_error err;
        spelling s;
        recut_options *options = recut_options_new();
        bool is_set = recut_options_set(options, settings[i][0], settings[i][1], &err) == RECUT_OK &&
                      spelling_read(options, &s, &err) == RECUT_OK;
        fault = is_set ? check_column_with(values, count, &s) : "an option is refused";
        recut_options_free(options);
    }
    return fault;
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
