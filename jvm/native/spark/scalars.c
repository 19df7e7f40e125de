#include "scalars.h"

#include "table/scalar.h"
#include "table/short_number.h"

/* Java knows no minus sign but ASCII's. */
bool spark_numeral(slice text, numeral *n) {
    return text.length > 0 && text.data[0] < 0x80 && numeral_scan(text, &plain_marks, n);
}

bool spark_long(slice text, int64_t *value) {
    if (text.length == 0) {
        return false;
    }
    const short_number quick = short_number_scan(text.data, text.length, '.');
    *value = quick.scaled;
    numeral n;
    return quick.places >= 0 ? quick.places == 0
                             : spark_numeral(text, &n) && n.is_integer && numeral_to_int64(&n, value);
}

bool spark_boolean(const spark_options *o, slice text, bool *value) {
    if (o->format == SPARK_XML && text.length == 1) {
        *value = text.data[0] == '1';
        return *value || text.data[0] == '0';
    }
    return parse_bool(text, value);
}

static bool is_named_number(const spark_options *o, slice text, double *value) {
    *value = slice_equal(text, o->nan) ? NAN : slice_equal(text, o->infinity) ? INFINITY : -INFINITY;
    return o->format == SPARK_CSV && (*value != -INFINITY || slice_equal(text, o->negative_infinity));
}

bool spark_floating(const spark_options *o, slice text, bool is_single, double *value) {
    if (is_named_number(o, text, value)) {
        return true;
    }
    text = java_trimmed(text);
    if (text.length == 0) {
        return false;
    }
    const slice word = slice_from(text, text.data[0] == '-' || text.data[0] == '+');
    if (slice_equal(word, slice_of("NaN")) || slice_equal(word, slice_of("Infinity")) ||
        (o->format == SPARK_JSON && word.length < text.length && slice_equal(word, slice_of("INF")))) {
        *value = word.data[0] == 'N' ? NAN : text.data[0] == '-' ? -INFINITY : INFINITY;
        return true;
    }
    const uint8_t suffix = ascii_lower(text.data[text.length - 1]);
    text.length -= suffix == 'd' || suffix == 'f'; /* as Java's own numbers may have */
    numeral n;
    const bool takes_marks = o->format == SPARK_XML && !o->is_exact;
    if (!spark_numeral(text, &n) && !(takes_marks && spark_local_numeral(o, text, &n))) {
        return false;
    }
    *value = numeral_nearest(&n, is_single);
    return true;
}

bool spark_local_numeral(const spark_options *o, slice text, numeral *n) {
    return text.length > 0 && text.data[0] < 0x80 && numeral_scan(text, &o->marks, n);
}

bool spark_time(const spark_options *o, type_kind kind, slice text, java_time *value) {
    const bool is_ntz = kind == TYPE_TIMESTAMP;
    const slice pattern = kind == TYPE_DATE ? o->date_format : is_ntz ? o->ntz_format : o->timestamp_format;
    bool found =
        pattern.data != NULL && java_time_by_pattern(text, (const char *)pattern.data, o->months, value);
    if (!found && (pattern.data == NULL || (o->falls_back && !is_ntz))) {
        found = (kind == TYPE_DATE ? java_date_as_cast : java_time_as_cast)(text, value);
    }
    if (found && value->lacks_date) {
        value->moment.microseconds += o->today * MICROSECONDS_PER_DAY;
    }
    return found && !(is_ntz && (value->moment.has_offset || value->lacks_date));
}

bool spark_round(const numeral *n, unsigned precision, unsigned scale, int128 *value) {
    const int64_t kept = (int64_t)n->digits + n->exponent + scale;
    if (kept >= (int64_t)n->digits) {
        return numeral_to_decimal(n, precision, scale, value);
    }
    if (kept > precision) {
        return false;
    }
    int128 scaled = 0;
    for (int64_t i = 0; i < kept; i++) {
        scaled = scaled * 10 + numeral_digit(n, (size_t)i);
    }
    scaled += kept >= 0 && numeral_digit(n, (size_t)kept) >= 5;
    int128 limit = 1;
    for (unsigned i = 0; i < precision; i++) {
        limit *= 10;
    }
    *value = n->negative ? -scaled : scaled;
    return scaled < limit;
}
