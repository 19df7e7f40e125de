#include "table/append.h"

#include "base/escape.h"
#include "base/utf8.h"

#include <stdio.h>

#define INLINE static inline __attribute__((always_inline))

/* With these a reason fits a bad_stretch. */
enum { SHOWN_NAME_BYTES = 60, SHOWN_VALUE_BYTES = 32 };

typedef struct {
    char text[SHOWN_NAME_BYTES + 8];
} path_text;

/* Such as lines[].total. A long one keeps its end. */
static path_text path_of(const column *c) {
    char path[4 * SHOWN_NAME_BYTES];
    size_t at = sizeof path;
    for (; c->parent != NULL && at > sizeof path - SHOWN_NAME_BYTES; c = c->parent) {
        bool is_item = c->parent->kind == TYPE_LIST;
        slice name = is_item ? slice_of("[]") : c->name;
        size_t length = min_size(name.length, 2 * SHOWN_NAME_BYTES);
        memcpy(path + (at -= length), name.data, length);
        if (!is_item && c->parent->parent != NULL) {
            path[--at] = '.';
        }
    }
    path_text shown;
    snprintf(shown.text, sizeof shown.text, "%.*s", (int)sizeof shown.text - 1,
             escaped_excerpt(path + at, sizeof path - at, SHOWN_NAME_BYTES).text);
    return shown;
}

static void advise_on_type(appender *a, const column *c) {
    a->advice = !c->is_inferred ? "give the column another type with --types"
                : a->is_sampled
                    ? "input that cannot be read twice is typed from its first 32M: give the type with "
                      "--types, or read from a file"
                    : NULL;
}

static recut_status misfit(appender *a, const column *c, field value, recut_error *err) {
    char size[16] = "";
    if (c->kind == TYPE_DECIMAL) {
        snprintf(size, sizeof size, "(%d,%d)", c->type->precision, c->type->scale);
    }
    advise_on_type(a, c);
    const char *quote = value.kind == FIELD_JSON_STRING ? "\"" : value.kind == FIELD_JSON_VALUE ? "" : "'";
    return FAIL(err, RECUT_BAD_RECORD, "column '%s' is %s%s, and %s%s%s does not fit it", path_of(c).text,
                type_kinds[c->kind].name, size, quote,
                escaped_excerpt(value.raw.data, value.raw.length, SHOWN_VALUE_BYTES).text, quote);
}

/* Says whether the text, which is padded, is all ASCII. It may write past the end of OUT. */
INLINE bool copy_text(uint8_t *out, slice text) {
    typedef uint64_t words __attribute__((vector_size(16)));
    enum { STEP = 2 * sizeof(words) };
    static const uint8_t ones_then_zeros[2 * STEP] = {255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255,
                                                      255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255,
                                                      255, 255, 255, 255, 255, 255, 255, 255, 255, 255};
    words any = {0};
    words step[2];
    size_t at = 0;
    for (;; at += STEP) {
        memcpy(&step[0], text.data + at, sizeof(words));
        memcpy(&step[1], text.data + at + sizeof(words), sizeof(words));
        memcpy(out + at, &step[0], sizeof(words));
        memcpy(out + at + sizeof(words), &step[1], sizeof(words));
        if (text.length - at <= STEP) {
            break;
        }
        any |= step[0] | step[1];
    }
    words within[2];
    memcpy(within, ones_then_zeros + STEP - (text.length - at), STEP);
    any |= (step[0] & within[0]) | (step[1] & within[1]);
    return ((any[0] | any[1]) & 0x8080808080808080) == 0;
}

static recut_status refuse_encoding(appender *a, const column *c, field value, recut_error *err) {
    if (value.kind == FIELD_JSON_STRING) {
        a->advice = "keep it as it is written with --types NAME:source";
        return FAIL(err, RECUT_BAD_RECORD,
                    "column '%s' has an escaped lone surrogate, which UTF-8 cannot hold", path_of(c).text);
    }
    a->advice = "name the file's encoding with --encoding, such as gbk or windows-1252";
    return FAIL(err, RECUT_BAD_RECORD, "column '%s' is not valid UTF-8 (see --encoding)", path_of(c).text);
}

INLINE recut_status append_text(appender *a, column *c, field value, recut_error *err) {
    slice text;
    TRY(decoded_text(&a->decoder, value, &text, err));
    TRY(buffer_reserve(&c->text, text.length, err));
    bool is_ascii = copy_text(c->text.data + c->text.length, text);
    /* The framing has checked JSON, but for what its escapes stand for. */
    bool is_checked =
        is_ascii || c->kind == TYPE_BINARY || (value.kind == FIELD_JSON_STRING && !value.is_encoded);
    if (!is_checked && !utf8_is_valid(text.data, text.length)) {
        return refuse_encoding(a, c, value, err);
    }
    a->bytes += text.length;
    c->text.length += text.length;
    uint32_t end = (uint32_t)c->text.length;
    column_put(c, &end, sizeof end);
    return RECUT_OK;
}

static recut_status append_source(appender *a, column *c, field value, recut_error *err) {
    if (value.kind == FIELD_JSON_STRING) {
        value = (field){{value.raw.data - 1, value.raw.length + 2}, FIELD_TEXT, false};
    }
    value.is_encoded &= value.kind != FIELD_XML_ELEMENT;
    return append_text(a, c, value, err);
}

/* The functions that put a scalar return false if it does not fit. */

INLINE bool put_integer(column *c, const numeral *n) {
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

INLINE bool put_floating(column *c, const numeral *n) {
    if (c->kind == TYPE_FLOAT32) {
        float value = 0;
        return numeral_to_float(n, &value) && (column_put(c, &value, sizeof value), true);
    }
    double value = 0;
    return numeral_to_double(n, &value) && (column_put(c, &value, sizeof value), true);
}

/* Where the type is given, zeros at the end of a number need not survive: they do not change its value. */
INLINE bool put_number(column *c, const numeral *n) {
    if (c->kind <= TYPE_INT64) {
        return put_integer(c, n);
    }
    if (c->kind == TYPE_DECIMAL) {
        int128 value = 0;
        return numeral_to_decimal(n, c->type->precision, c->type->scale, &value) &&
               (column_put(c, &value, sizeof value), true);
    }
    if (c->is_inferred) {
        return looks_like_float(n) && put_floating(c, n);
    }
    if (put_floating(c, n)) {
        return true;
    }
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

static bool put_datetime(const appender *a, column *c, slice text) {
    datetime value;
    if (!parse_datetime(&a->spelling, text, &value)) {
        return false;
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

INLINE bool put_scalar(const appender *a, column *c, slice text, bool is_json) {
    if (c->kind == TYPE_BOOL) {
        bool value = false;
        return parse_bool(text, &value) && (column_put(c, &value, sizeof value), true);
    }
    if (c->kind >= TYPE_DATE) {
        return put_datetime(a, c, text);
    }
    numeral n;
    return numeral_scan(text, is_json ? '.' : a->spelling.decimal_mark, &n)
               ? put_number(c, &n)
               : (is_json || !c->is_inferred) && put_non_finite(c, text);
}

/* Any value as its text. One that is blank is null in every column but one of text. */
INLINE recut_status append_scalar(appender *a, column *c, size_t row, field value, recut_error *err) {
    if (c->is_inferred && value.kind == (c->kind == TYPE_STRING ? FIELD_JSON_VALUE : FIELD_JSON_STRING)) {
        return misfit(a, c, value, err);
    }
    if (kind_is_text(c->kind)) {
        return append_text(a, c, value, err);
    }
    slice text;
    TRY(decoded_text(&a->decoder, value, &text, err));
    text = without_white_space(text);
    if (text.length == 0) {
        return column_fill(c, row + 1, err);
    }
    bool fits = c->kind < TYPE_LIST && put_scalar(a, c, text, value.kind == FIELD_JSON_VALUE);
    return fits ? RECUT_OK : misfit(a, c, (field){text, value.kind, false}, err);
}

static recut_status append_nested(appender *a, column *c, size_t row, field value, recut_error *err);

/* The column has no value at ROW or after it. */
INLINE recut_status append_value(appender *a, column *c, size_t row, field value, recut_error *err) {
    if (field_is_null(value)) {
        return column_fill(c, row + 1, err);
    }
    TRY(column_prepare(c, row, err));
    if (c->kind >= TYPE_LIST) {
        return append_nested(a, c, row, value, err);
    }
    if (c->kind == TYPE_SOURCE) {
        return append_source(a, c, value, err);
    }
    if (value.kind == FIELD_XML_ELEMENT && c->is_inferred && !a->elements_are_text &&
        !element_is_leaf(a->decoder.framing, &value)) {
        return misfit(a, c, value, err);
    }
    return append_scalar(a, c, row, value, err);
}

/* Adds to the last value of a list. */
static recut_status append_item(appender *a, column *list, field item, recut_error *err) {
    if ((a->bytes += list->children->row_bytes) > a->most_bytes) {
        a->advice = "keep the column as text with --types NAME:source";
        return FAIL(err, RECUT_BAD_RECORD,
                    "column '%s' would take over 64M more than 8 times the record (the limit)",
                    path_of(list).text);
    }
    uint32_t *end = (uint32_t *)(void *)list->values.data + list->length;
    return append_value(a, list->children, (*end)++, item, err);
}

static recut_status refuse_member(appender *a, const column *parent, slice name, recut_error *err) {
    if (!is_valid_name(name)) {
        a->advice = "choose other columns with --fields, or name the file's encoding with --encoding";
        return FAIL(err, RECUT_BAD_RECORD, "the name '%s' is not valid UTF-8 or holds a NUL (see --encoding)",
                    escaped_excerpt(name.data, name.length, SHOWN_VALUE_BYTES).text);
    }
    advise_on_type(a, parent);
    return FAIL(err, RECUT_BAD_RECORD, "there is no column '%s'",
                path_of(&(column){.parent = parent, .name = name}).text);
}

static recut_status append_again(appender *a, column *c, field value, recut_error *err) {
    if (c->kind == TYPE_LIST && value.kind == FIELD_XML_ELEMENT) {
        return append_item(a, c, value, err);
    }
    if (value.kind == FIELD_XML_ELEMENT) {
        advise_on_type(a, c);
    }
    return FAIL(err, RECUT_BAD_RECORD, "the record has more than one value for column '%s'", path_of(c).text);
}

static recut_status append_members(appender *a, column *c, const name_list *names, size_t row, field parent,
                                   recut_error *err) {
    column *members = c->children + (type_child_count(c->type) - names->count);
    member_walk w;
    members_begin(&w, a->decoder.framing, parent);
    for (size_t index = 0;; index++) {
        recut_status status = members_next(&w, &a->decoder, err);
        if (status != RECUT_OK) {
            return status == RECUT_END ? RECUT_OK : status;
        }
        if ((index = name_list_find(names, w.name, index)) == NAME_ABSENT) {
            return refuse_member(a, c, w.name, err);
        }
        column *member = &members[index];
        if (member->length > row) {
            TRY(append_again(a, member, w.child.value, err));
        } else if (member_is_own_text(&w)) {
            TRY(column_prepare(member, row, err));
            TRY(append_scalar(a, member, row, w.child.value, err));
        } else {
            TRY(append_value(a, member, row, w.child.value, err));
        }
    }
}

static recut_status append_list(appender *a, column *c, field value, recut_error *err) {
    uint32_t end = (uint32_t)column_end_offset(c);
    column_put(c, &end, sizeof end);
    if (value.kind == FIELD_XML_ELEMENT) {
        return append_item(a, c, value, err);
    }
    child_walk walk = children_of(a->decoder.framing, value);
    for (child_field item; children_next(&walk, &item);) {
        TRY(append_item(a, c, item.value, err));
    }
    return RECUT_OK;
}

static recut_status append_nested(appender *a, column *c, size_t row, field value, recut_error *err) {
    bool is_xml = value.kind == FIELD_XML_ELEMENT;
    if (c->kind == TYPE_LIST && (is_xml || is_json_array(value))) {
        return append_list(a, c, value, err);
    }
    if (c->kind == TYPE_STRUCT && (is_xml || is_json_object(value))) {
        c->length++;
        return append_members(a, c, &c->type->names, row, value, err);
    }
    return append_scalar(a, c, row, value, err);
}

recut_status append_fields(appender *a, column *columns, const size_t *places, size_t row,
                           const field *fields, size_t count, recut_error *err) {
    for (size_t i = 0; i < count; i++) {
        TRY(append_value(a, &columns[places[i]], row, fields[i], err));
    }
    return RECUT_OK;
}

recut_status append_record(appender *a, column *table, const name_list *names, size_t row, field root,
                           recut_error *err) {
    if (a->decoder.framing->type->records_are_json && !is_json_object(root)) {
        return field_is_null(root)
                   ? RECUT_OK
                   : FAIL(err, RECUT_BAD_RECORD, "the record is no object, so it has no columns");
    }
    return append_members(a, table, names, row, root, err);
}
