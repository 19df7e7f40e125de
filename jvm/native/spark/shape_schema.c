/* The types that Spark's inference makes of shapes. */
#include "shape.h"

#include "base/json_text.h"

#include <stdlib.h>

enum {
    SHAPE_NUMBERS = SHAPE_INT | SHAPE_LONG | SHAPE_DECIMAL | SHAPE_DOUBLE,
    SHAPE_TIMES = SHAPE_DATE | SHAPE_NTZ | SHAPE_TIMESTAMP,
    SHAPE_SCALARS = SHAPE_NUMBERS | SHAPE_TIMES | SHAPE_BOOLEAN | SHAPE_STRING
};

static recut_status write_number(const spark_shape *s, buffer *out, recut_error *err) {
    const size_t of_integers = (s->seen & SHAPE_LONG) != 0 ? 20 : (s->seen & SHAPE_INT) != 0 ? 10 : 0;
    const size_t precision = max_size(s->whole_digits, of_integers) + s->scale;
    if ((s->seen & SHAPE_DOUBLE) != 0 || precision > MOST_DECIMAL_DIGITS) {
        return buffer_printf(out, err, "\"double\"");
    }
    return (s->seen & SHAPE_DECIMAL) != 0
               ? buffer_printf(out, err, "\"decimal(%zu,%d)\"", precision, s->scale)
               : buffer_printf(out, err, "\"%s\"", (s->seen & SHAPE_LONG) != 0 ? "long" : "integer");
}

/* Dates among timestamps must be read as those are. */
static const char *name_of_time(const spark_options *o, uint32_t seen) {
    const slice format = (seen & SHAPE_TIMESTAMP) != 0 ? o->timestamp_format : o->ntz_format;
    const bool is_iso = o->date_format.data == NULL || starts_with(o->date_format, slice_of("yyyy-M"));
    return seen == SHAPE_DATE                                             ? "date"
           : (seen & SHAPE_DATE) != 0 && (format.data != NULL || !is_iso) ? "string"
           : (seen & SHAPE_TIMESTAMP) != 0                                ? "timestamp"
                                                                          : "timestamp_ntz";
}

static recut_status write_scalar(const spark_options *o, const spark_shape *s, buffer *out,
                                 recut_error *err) {
    const uint32_t seen = s->seen & ~(uint32_t)SHAPE_REPEATS;
    if (seen != 0 && (seen & ~(uint32_t)SHAPE_NUMBERS) == 0) {
        return write_number(s, out, err);
    }
    return buffer_printf(out, err, "\"%s\"",
                         seen == SHAPE_BOOLEAN                               ? "boolean"
                         : seen != 0 && (seen & ~(uint32_t)SHAPE_TIMES) == 0 ? name_of_time(o, seen)
                                                                             : "string");
}

typedef struct {
    slice name;
    spark_shape shape; /* a copy that borrows from its original */
} named_shape;

static int by_name(const void *a, const void *b) {
    return strcmp((const char *)((const named_shape *)a)->name.data,
                  (const char *)((const named_shape *)b)->name.data);
}

/* Each of these gives RECUT_END for a type that Spark leaves out. What it has appended is then of no use. */

static recut_status write_type(const spark_options *o, const spark_shape *s, buffer *out, recut_error *err);

static recut_status write_fields(const spark_options *o, const named_shape *members, size_t count,
                                 buffer *out, recut_error *err) {
    TRY(buffer_printf(out, err, "{\"type\":\"struct\",\"fields\":["));
    const size_t first = out->length;
    for (size_t i = 0; i < count; i++) {
        const size_t before = out->length;
        TRY(buffer_printf(out, err, "%s{\"name\":", before > first ? "," : ""));
        TRY(json_append_string(out, members[i].name, err));
        TRY(buffer_printf(out, err, ",\"nullable\":true,\"metadata\":{},\"type\":"));
        const recut_status status = write_type(o, &members[i].shape, out, err);
        TRY(status == RECUT_END ? RECUT_OK : status == RECUT_OK ? buffer_printf(out, err, "}") : status);
        out->length = status == RECUT_END ? before : out->length;
    }
    return out->length == first ? RECUT_END : buffer_printf(out, err, "]}");
}

/* An element that is mere text counts toward the text of those that are structs. */
static recut_status write_struct(const spark_options *o, const spark_shape *s, buffer *out,
                                 recut_error *err) {
    ARRAY_OF(named_shape) members = {0};
    TRY(ARRAY_RESERVE(members, s->names.count, err));
    for (size_t i = 0; i < s->names.count; i++) {
        named_shape *member = &members.items[i];
        *member = (named_shape){name_at(&s->names, i), s->members.items[i]};
        if (o->format == SPARK_XML && slice_equal(member->name, o->value_tag)) {
            member->shape.seen |= s->seen & SHAPE_SCALARS;
            member->shape.whole_digits = (uint8_t)max_size(member->shape.whole_digits, s->whole_digits);
            member->shape.scale = (uint8_t)max_size(member->shape.scale, s->scale);
        }
    }
    if (o->format != SPARK_CSV) {
        qsort(members.items, s->names.count, sizeof *members.items, by_name);
    }
    recut_status status = write_fields(o, members.items, s->names.count, out, err);
    buffer_free(&members.bytes);
    return status;
}

static recut_status write_array(const spark_options *o, spark_shape item, buffer *out, recut_error *err) {
    item.seen &= ~(uint32_t)SHAPE_REPEATS;
    TRY(buffer_printf(out, err, "{\"type\":\"array\",\"containsNull\":true,\"elementType\":"));
    TRY(write_type(o, &item, out, err));
    return buffer_printf(out, err, "}");
}

static recut_status write_type(const spark_options *o, const spark_shape *s, buffer *out, recut_error *err) {
    if ((s->seen & SHAPE_REPEATS) != 0 || s->seen == SHAPE_ARRAY) {
        return write_array(o, s->seen == SHAPE_ARRAY ? s->members.items[0] : *s, out, err);
    }
    if (s->seen == SHAPE_STRUCT ||
        (o->format == SPARK_XML && name_list_search(&s->names, o->value_tag) != NAME_ABSENT)) {
        return write_struct(o, s, out, err);
    }
    return s->seen == 0 && o->drops_null_fields ? RECUT_END : write_scalar(o, s, out, err);
}

recut_status shape_write_schema(const spark_options *o, const spark_shape *root, buffer *out,
                                recut_error *err) {
    const recut_status status = write_struct(o, root, out, err);
    return status == RECUT_END ? buffer_printf(out, err, "]}") : status;
}
