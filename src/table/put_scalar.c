#include "table/put_scalar.h"

static bool put_integer(column *c, const numeral *n) {
    int64_t value = 0;
    if ((c->is_inferred && !looks_like_integer(n)) || !numeral_to_int64(n, &value)) {
        return false;
    }
    if (c->kind == TYPE_INT64) {
        column_put(c, &value, sizeof value);
        return true;
    }
    size_t width = type_kinds[c->kind].width;
    int64_t limit = (int64_t)1 << (8 * width - 1);
    column_put(c, &value, width);
    return value >= -limit && value < limit;
}

static bool put_floating(column *c, const numeral *n) {
    if (c->kind == TYPE_FLOAT32) {
        float value = 0;
        bool fits = numeral_to_float(n, &value);
        column_put(c, &value, sizeof value);
        return fits;
    }
    double value = 0;
    bool fits = numeral_to_double(n, &value);
    column_put(c, &value, sizeof value);
    return fits;
}

/* Where the type is given, zeros at the end of a number need not survive: they do not change its value. */
static bool put_number(column *c, const numeral *n) {
    if (c->kind <= TYPE_INT64) {
        return put_integer(c, n);
    }
    if (c->kind == TYPE_DECIMAL) {
        int128 value = 0;
        bool fits = numeral_to_decimal(n, c->type->precision, c->type->scale, &value);
        column_put(c, &value, sizeof value);
        return fits;
    }
    if (c->is_inferred) {
        return looks_like_float(n) && put_floating(c, n);
    }
    if (put_floating(c, n)) {
        return true;
    }
    column_truncate(c, c->length - 1);
    numeral trimmed = numeral_trimmed(n);
    return put_floating(c, &trimmed);
}

static bool put_non_finite(column *c, slice text) {
    double value = 0;
    if ((c->kind != TYPE_FLOAT32 && c->kind != TYPE_FLOAT64) || !parse_non_finite(text, &value)) {
        return false;
    }
    float single = (float)value;
    column_put(c, c->kind == TYPE_FLOAT32 ? (void *)&single : &value, type_kinds[c->kind].width);
    return true;
}

static bool put_datetime(const spelling *s, column *c, slice text) {
    datetime value;
    if (!parse_datetime(s, text, &value)) {
        return false;
    }
    if (s->marks_local_times && c->kind != TYPE_DATE) {
        bool is_instant = c->kind == TYPE_TIMESTAMP_UTC;
        int64_t stored = is_instant ? 2 * value.microseconds + !value.has_offset : value.microseconds;
        column_put(c, &stored, sizeof stored);
        return is_instant || !value.has_offset;
    }
    if (c->kind != TYPE_DATE) {
        column_put(c, &value.microseconds, sizeof value.microseconds);
        return !c->is_inferred || value.has_offset == (c->kind == TYPE_TIMESTAMP_UTC);
    }
    int32_t days = (int32_t)(value.microseconds / MICROSECONDS_PER_DAY);
    column_put(c, &days, sizeof days);
    return !value.has_time ||
           (!c->is_inferred && !value.has_offset && value.microseconds % MICROSECONDS_PER_DAY == 0);
}

bool put_scalar(const spelling *s, column *c, slice text, bool is_literal) {
    if (c->kind == TYPE_BOOL) {
        bool value = false;
        bool fits = parse_bool(text, &value);
        column_put(c, &value, sizeof value);
        return fits;
    }
    if (c->kind >= TYPE_DATE) {
        return put_datetime(s, c, text);
    }
    numeral n;
    return numeral_scan(text, is_literal ? &plain_marks : &s->marks, &n) ? put_number(c, &n)
                                                                         : put_non_finite(c, text);
}
