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

static bool is_floating(const column *c) {
    return c->kind == TYPE_FLOAT32 || c->kind == TYPE_FLOAT64;
}

static bool put_double(column *c, double value) {
    float single = (float)value;
    column_put(c, c->kind == TYPE_FLOAT32 ? (void *)&single : &value, type_kinds[c->kind].width);
    return true;
}

static bool put_non_finite(column *c, slice text) {
    double value = 0;
    return is_floating(c) && parse_non_finite(text, &value) && put_double(c, value);
}

static bool put_day(column *c, const datetime *value) {
    int32_t days = (int32_t)(value->microseconds / MICROSECONDS_PER_DAY);
    column_put(c, &days, sizeof days);
    return !value->has_time ||
           (!c->is_inferred && !value->has_offset && value->microseconds % MICROSECONDS_PER_DAY == 0);
}

bool put_datetime(const spelling *s, column *c, const datetime *value) {
    const bool is_instant = c->kind == TYPE_TIMESTAMP_UTC || c->kind == TYPE_TIMESTAMP_NS_UTC;
    int64_t stored = value->microseconds;
    bool fits = !c->is_inferred || value->has_offset == is_instant;
    if (c->kind == TYPE_TIMESTAMP_NS || c->kind == TYPE_TIMESTAMP_NS_UTC) {
        int128 nanoseconds = (int128)stored * 1000 + value->nanoseconds;
        stored = (int64_t)nanoseconds;
        fits &= stored == nanoseconds;
    } else if (value->nanoseconds != 0) {
        return false;
    } else if (c->kind == TYPE_DATE) {
        return put_day(c, value);
    } else if (s->marks_local_times) {
        stored = is_instant ? 2 * stored + !value->has_offset : stored;
        fits = is_instant || !value->has_offset;
    }
    column_put(c, &stored, sizeof stored);
    return fits;
}

/* Where nothing says which mark is which, groups must speak for themselves, as in 1,234.5 or 1,234,567. */
static bool scan_amount(const spelling *s, column_spelling spelled, slice text, numeral *n) {
    bool is_negative = false;
    const slice digits = amount_digits(text, &is_negative);
    const number_marks notation = marks_for(s, spelled, digits);
    const number_marks grouped = marks_with_groups(notation.decimal);
    if (!numeral_scan(digits, &notation, n) &&
        !(notation.thousands.length == 0 && numeral_scan(digits, &grouped, n) &&
          (s->has_given_marks || n->fraction.length > 0 || n->whole.length > 6))) {
        return false;
    }
    n->negative |= is_negative;
    return true;
}

/* A schema that was made of small integers says nothing of their marks, and 1.000 may be a thousand. */
static bool may_be_thousands(const spelling *s, const column *c, const numeral *n) {
    return c->type->is_closed && c->kind <= TYPE_INT64 && type_is_plainly_spelled(c->type) &&
           !s->has_given_marks && n->fraction.length == 3 && n->whole.length <= 3 && n->digits > 0;
}

bool put_scalar(const spelling *s, column *c, slice text, bool is_literal) {
    const column_spelling spelled = c->type->spelling;
    if (c->kind == TYPE_BOOL) {
        bool value = false;
        bool fits = c->is_inferred ? parse_bool(text, &value) : parse_given_bool(text, &value);
        if (fits) {
            column_put(c, &value, sizeof value);
        }
        return fits;
    }
    datetime moment;
    if (c->kind == TYPE_TIME) {
        if (!time_parse(text, !c->is_inferred, &moment)) {
            return false;
        }
        column_put(c, &moment.microseconds, sizeof moment.microseconds);
        return true;
    }
    if (kind_has_date(c->kind)) {
        return parse_datetime(s, spelled, text, &moment) && put_datetime(s, c, &moment);
    }
    numeral n;
    const number_marks notation = is_literal ? plain_marks : marks_for(s, spelled, text);
    bool is_number = numeral_scan(text, &notation, &n) ||
                     (!c->is_inferred && !is_literal && scan_amount(s, spelled, text, &n));
    if (is_number && s->rounds_floats && is_floating(c)) {
        return put_double(c, numeral_nearest(&n, c->kind == TYPE_FLOAT32));
    }
    return is_number ? (is_literal || !may_be_thousands(s, c, &n)) && put_number(c, &n)
                     : put_non_finite(c, text);
}
