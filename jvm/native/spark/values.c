#include "values.h"

#include "scalars.h"

#include "base/diagnostic.h"
#include "base/escape.h"
#include "base/utf8.h"
#include "options/warn.h"
#include "table/misfit.h"
#include "table/put_scalar.h"

/* Where no record may fail, what is not UTF-8 is replaced, as Java does it. */
static recut_status put_string(spark_values *v, column *c, slice text, field_kind kind, recut_error *err) {
    const size_t before = c->text.length;
    for (slice rest = text; rest.length > 0;) {
        const size_t valid = c->kind == TYPE_BINARY ? rest.length : utf8_valid_length(rest.data, rest.length);
        if (valid < rest.length && !spark_goes_on(v->options)) {
            return refuse_encoding(c, (field){text, kind, false}, err);
        }
        TRY(buffer_append(&c->text, rest.data, valid, err));
        TRY(valid < rest.length ? buffer_append(&c->text, "\uFFFD", 3, err) : RECUT_OK);
        rest = slice_from(rest, min_size(valid + 1, rest.length));
    }
    v->out->bytes += c->text.length - before;
    column_put(c, &(uint32_t){(uint32_t)c->text.length}, sizeof(uint32_t));
    return RECUT_OK;
}

static bool put_integer(column *c, slice text) {
    const size_t width = type_kinds[c->kind].width;
    const int64_t most = INT64_MAX >> (64 - 8 * width);
    int64_t value = 0;
    const bool fits = spark_long(text, &value) && value <= most && value >= -most - 1;
    column_put(c, &value, width);
    return fits;
}

/* A JSON string can hold only what no JSON number can. */
static bool put_floating(const spark_options *o, column *c, slice text, field_kind kind) {
    double value = 0;
    const bool fits = spark_floating(o, text, c->kind == TYPE_FLOAT32, &value);
    const float single = (float)value;
    column_put(c, c->kind == TYPE_FLOAT32 ? (const void *)&single : &value, type_kinds[c->kind].width);
    return fits && (kind != FIELD_STRING || !isfinite(value));
}

static bool put_decimal_number(const spark_options *o, column *c, slice text, field_kind kind) {
    numeral n;
    int128 value = 0;
    const bool fits =
        (kind == FIELD_LITERAL ? spark_numeral(text, &n) : spark_local_numeral(o, text, &n)) &&
        (o->is_exact ? numeral_to_decimal : spark_round)(&n, c->type->precision, c->type->scale, &value);
    column_put(c, &value, sizeof value);
    return fits;
}

/* Whether nothing is made up for it, or cut off. */
static bool is_whole(type_kind kind, slice text, const java_time *value) {
    const size_t date_bytes = strlen("2024-01-31");
    return kind == TYPE_DATE
               ? text.length == date_bytes
               : text.length >= date_bytes && !value->lacks_date && value->moment.nanoseconds == 0;
}

/* An instant is stored as table/spelling.h says under marks_local_times. A JSON number counts seconds. */
static bool put_time(const spark_options *o, column *c, slice text, field_kind kind, bool *names_zone) {
    java_time value = {.moment.has_offset = true};
    int64_t seconds = 0;
    if (kind == FIELD_LITERAL) {
        if (c->kind != TYPE_TIMESTAMP_UTC || o->is_exact || !spark_long(text, &seconds) ||
            !(seconds < INT64_MAX / 2000000 && seconds > INT64_MIN / 2000000)) {
            return false;
        }
        value.moment.microseconds = seconds * 1000000;
    } else if (!spark_time(o, c->kind, text, &value) || (o->is_exact && !is_whole(c->kind, text, &value))) {
        return false;
    }
    *names_zone = value.names_zone && c->kind != TYPE_DATE;
    const int64_t micros = value.moment.microseconds;
    const int64_t stored = c->kind == TYPE_TIMESTAMP_UTC ? 2 * micros + !value.moment.has_offset : micros;
    column_put(c, c->kind == TYPE_DATE ? (const void *)&value.days : &stored, type_kinds[c->kind].width);
    return !*names_zone;
}

/* After false, C may have a value too many. */
static bool put_as_spark(const spark_options *o, column *c, slice text, field_kind kind, bool *names_zone) {
    bool truth = false;
    switch (c->kind) {
    case TYPE_BOOL: {
        const bool fits = kind != FIELD_STRING && spark_boolean(o, text, &truth);
        column_put(c, &truth, sizeof truth);
        return fits;
    }
    case TYPE_FLOAT32:
    case TYPE_FLOAT64:
        return put_floating(o, c, text, kind);
    case TYPE_DECIMAL:
        return put_decimal_number(o, c, text, kind);
    default:
        return kind_has_date(c->kind) ? put_time(o, c, text, kind, names_zone)
                                      : kind != FIELD_STRING && put_integer(c, text);
    }
}

/* Spark makes these null, and nothing is lost by it. */
static bool stands_for_null(slice text, field_kind kind) {
    return text.length == 0 || (kind == FIELD_TEXT && is_null_word(text));
}

recut_status spark_put_text(spark_values *v, column *c, size_t row, slice text, field_kind kind,
                            recut_error *err) {
    const spark_options *o = v->options;
    TRY(column_prepare(c, row, err));
    if (kind_is_text(c->kind)) {
        return put_string(v, c, text, kind, err);
    }
    const slice trimmed = without_white_space(text);
    bool names_zone = false;
    if (c->kind < TYPE_LIST && put_as_spark(o, c, text, kind, &names_zone)) {
        return RECUT_OK;
    }
    column_truncate(c, row);
    if (c->kind < TYPE_LIST && o->is_exact && trimmed.length > 0 &&
        put_scalar(&v->out->spelling, c, trimmed, kind == FIELD_LITERAL)) {
        if (!v->has_read_more) {
            WARN(v->out->decoder.framing->options, SPARK_READS_LESS, NULL,
                 ESCAPED_BYTES(c->name.data, c->name.length));
        }
        v->has_read_more = true;
        return RECUT_OK;
    }
    column_truncate(c, row);
    if (names_zone) {
        return FAIL(err, RECUT_USAGE,
                    "'%s' names a time zone, and recut knows only offsets\n"
                    "  read the column as a string, and convert that with to_timestamp",
                    escaped_excerpt(text.data, text.length, 80).text);
    }
    return o->mode == MODE_UNSAID && stands_for_null(trimmed, kind)
               ? column_fill(c, row + 1, err)
               : refuse_value(v->out, c, (field){text, kind, false}, err);
}

recut_status spark_open(column *c, size_t row, recut_error *err) {
    TRY(column_prepare(c, row, err));
    if (c->kind == TYPE_STRUCT) {
        c->length++;
    } else {
        column_put(c, &(uint32_t){(uint32_t)column_end_offset(c)}, sizeof(uint32_t));
    }
    return RECUT_OK;
}

recut_status spark_add_item(spark_values *v, column *c, size_t *row, recut_error *err) {
    if ((v->out->bytes += c->children->row_bytes) > v->out->most_bytes) {
        return refuse_long_list(c, err);
    }
    *row = ((uint32_t *)(void *)c->values.data)[c->length]++;
    return c->kind == TYPE_MAP ? spark_open(c->children, *row, err) : RECUT_OK;
}

recut_status spark_make_way(spark_values *v, column *c, size_t row, const field *value, recut_error *err) {
    if (c->length > row && v->options->is_exact) {
        return refuse_repeat(v->out, c, *value, err);
    }
    if (c->length > row) {
        column_truncate(c, row);
    }
    return RECUT_OK;
}
