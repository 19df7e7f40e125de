#include "inference.h"

#include "scalars.h"
#include "xml_members.h"

#include "base/diagnostic.h"
#include "base/escape.h"
#include "options/warn.h"

/* What lies deeper is a string. An array of XML takes a level of types that it does not take here. */
enum { MOST_DEPTH = MOST_TYPE_DEPTH / 2 - 1 };

/* Whether a decimal type can hold N as it is written. */
static bool note_decimal(spark_shape *s, const numeral *n) {
    const int64_t scale = -n->exponent;
    const int64_t digits = n->digits > 0 ? (int64_t)n->digits : 1;
    if (scale < 0 || scale > MOST_DECIMAL_DIGITS || digits > MOST_DECIMAL_DIGITS) {
        return false;
    }
    s->seen |= SHAPE_DECIMAL;
    s->scale = (uint8_t)max_size(s->scale, (size_t)scale);
    s->whole_digits = (uint8_t)max_size(s->whole_digits, digits > scale ? (size_t)(digits - scale) : 0);
    return true;
}

static uint32_t shape_of_time(const spark_options *o, slice text) {
    java_time unused;
    return o->infers_ntz && spark_time(o, TYPE_TIMESTAMP, text, &unused) ? SHAPE_NTZ
           : spark_time(o, TYPE_TIMESTAMP_UTC, text, &unused)            ? SHAPE_TIMESTAMP
                                                                         : SHAPE_STRING;
}

static bool is_date(const spark_options *o, slice text) {
    const char *pattern = o->date_format.data != NULL ? (const char *)o->date_format.data : "yyyy-MM-dd";
    return o->prefers_date && java_time_by_pattern(text, pattern, o->months, &(java_time){0});
}

/* Says whether it is a number. In XML one starts and ends as numbers do. */
static bool observe_number(const spark_options *o, spark_shape *s, slice text) {
    const bool is_csv = o->format == SPARK_CSV;
    int64_t integer = 0;
    if (spark_long(text, &integer)) {
        s->seen |= is_csv && integer == (int32_t)integer ? SHAPE_INT : SHAPE_LONG;
        return true;
    }
    numeral n;
    const bool is_numeral =
        o->marks.decimal != '.' ? spark_local_numeral(o, text, &n) : spark_numeral(text, &n);
    if (is_numeral && (is_csv ? n.exponent == 0 : o->prefers_decimal) && note_decimal(s, &n)) {
        return true;
    }
    const bool is_double =
        spark_numeral(text, &n) || (is_csv && spark_floating(o, text, false, &(double){0}));
    s->seen |= is_double ? SHAPE_DOUBLE : 0;
    return is_double;
}

/* Of CSV or XML. */
static void observe_text(const spark_options *o, spark_shape *s, slice text) {
    text = o->trims_xml ? java_trimmed(text) : text;
    bool truth = false;
    if (!o->infers_types) {
        s->seen |= SHAPE_STRING;
    } else if (text.length > 0 && (s->seen & SHAPE_STRING) == 0 && !observe_number(o, s, text)) {
        s->seen |= spark_boolean(o, text, &truth) ? SHAPE_BOOLEAN
                   : is_date(o, text)             ? SHAPE_DATE
                                                  : shape_of_time(o, text);
    }
}

static recut_status observe_csv(spark_inference *in, slice row, recut_error *err) {
    const spark_options *o = in->records->options;
    spark_shape *root = &in->tree.root;
    csv_fields *fields = &in->records->csv;
    csv_fields_begin(fields, row);
    recut_status status = RECUT_OK;
    for (field next; (status = csv_fields_next(fields, &next, err)) == RECUT_OK;) {
        TRY(fields->count > ARRAY_COUNT(root->members) ? shape_add_member(&in->tree, root, (slice){0}, err)
                                                       : RECUT_OK);
        if (next.kind != FIELD_NULL) {
            observe_text(o, &root->members.items[fields->count - 1], next.raw);
        }
    }
    return status == RECUT_END ? RECUT_OK : status;
}

static recut_status name_columns(spark_inference *in, const input *file, slice row, recut_error *err) {
    spark_shape *root = &in->tree.root;
    TRY(csv_fields_name(&in->records->csv, row, file->has_header, &root->names, err));
    while (ARRAY_COUNT(root->members) < root->names.count) {
        TRY(shape_add_member(&in->tree, root, (slice){0}, err));
    }
    if (file->has_header && in->records->options->header.confirms != NULL) {
        WARN(file->framing.options, SPARK_NEEDS_OPTION, file->name, "header", "true");
    }
    return RECUT_OK;
}

static recut_status observe_json_scalar(spark_inference *in, spark_shape *s, const field *value,
                                        recut_error *err) {
    const spark_options *o = in->records->options;
    slice text = value->raw;
    numeral n;
    if (field_is_null(*value) || text.length == 0 || (s->seen & SHAPE_STRING) != 0) {
        return RECUT_OK;
    }
    if (value->kind == FIELD_STRING) {
        TRY(decoded_text(&in->records->decoder, *value, &text, err));
        if (!(o->prefers_decimal && spark_local_numeral(o, text, &n) && note_decimal(s, &n))) {
            s->seen |= o->infers_timestamps ? shape_of_time(o, text) : SHAPE_STRING;
        }
    } else if (o->infers_only_strings || text.data[0] == 't' || text.data[0] == 'f') {
        s->seen |= o->infers_only_strings ? SHAPE_STRING : SHAPE_BOOLEAN;
    } else if (spark_long(text, &(int64_t){0})) {
        s->seen |= SHAPE_LONG;
    } else if (!(spark_numeral(text, &n) && (n.is_integer || o->prefers_decimal) && note_decimal(s, &n))) {
        s->seen |= SHAPE_DOUBLE;
    }
    return RECUT_OK;
}

/* *MEMBER is NULL for a name that no column can have. */
static recut_status find_member(spark_inference *in, spark_shape *s, slice name, spark_shape **member,
                                recut_error *err) {
    const size_t index = name_list_search(&s->names, name);
    *member = index != NAME_ABSENT ? &s->members.items[index] : NULL;
    if (*member != NULL || name.length == 0) {
        return RECUT_OK;
    }
    if (!is_valid_name(name)) {
        return FAIL(err, RECUT_USAGE,
                    "no column can have the name '%s'; give a schema, or " OPTION("encoding"), escaped_excerpt(name.data, name.length, 80).text);
    }
    return shape_member(&in->tree, s, name, member, err);
}

static recut_status observe_json(spark_inference *in, spark_shape *s, const field *value, size_t depth,
                                 recut_error *err) {
    if (value->kind != FIELD_OBJECT && value->kind != FIELD_ARRAY) {
        return observe_json_scalar(in, s, value, err);
    }
    s->seen |= depth >= MOST_DEPTH ? SHAPE_STRING : value->kind == FIELD_OBJECT ? SHAPE_STRUCT : SHAPE_ARRAY;
    if ((s->seen & SHAPE_STRING) != 0) {
        return RECUT_OK;
    }
    field_decoder *d = &in->records->decoder;
    spark_shape *member = NULL;
    TRY(value->kind == FIELD_ARRAY ? shape_member(&in->tree, s, slice_of(SHAPE_ITEMS), &member, err)
                                   : RECUT_OK);
    member_walk w;
    members_begin(&w, d->framing, value);
    recut_status status = RECUT_OK;
    while ((status = members_next(&w, d, err)) == RECUT_OK) {
        TRY(value->kind == FIELD_OBJECT ? find_member(in, s, w.name, &member, err) : RECUT_OK);
        TRY(member != NULL ? observe_json(in, member, &w.child.value, depth + 1, err) : RECUT_OK);
    }
    return status == RECUT_END ? RECUT_OK : status;
}

/* Below the row, an element without attributes or children is its text. */
static recut_status observe_xml(spark_inference *in, spark_shape *s, const field *element, size_t depth,
                                recut_error *err) {
    const spark_options *o = in->records->options;
    const uint64_t number = ++in->elements;
    xml_members m = xml_members_of(o, &in->records->decoder, *element);
    recut_status status = xml_members_next(&m, err);
    if (depth > 0 && status == RECUT_OK && ((m.part == XML_TEXT && m.ended) || depth >= MOST_DEPTH)) {
        observe_text(o, s, m.part == XML_TEXT && m.ended ? m.value.raw : element->raw);
        return RECUT_OK;
    }
    for (; status == RECUT_OK; status = xml_members_next(&m, err)) {
        s->seen |= SHAPE_STRUCT;
        spark_shape *member = NULL;
        TRY(find_member(in, s, m.name, &member, err));
        if (member == NULL) {
            continue;
        }
        member->seen |= member->parent == number ? SHAPE_REPEATS : 0;
        member->parent = number;
        if (m.part == XML_ELEMENT) {
            TRY(observe_xml(in, member, &m.value, depth + 1, err));
        } else {
            observe_text(o, member, m.value.raw);
        }
    }
    return status == RECUT_END ? RECUT_OK : status;
}

static recut_status observe_row(void *context, const field *row, recut_error *err) {
    spark_inference *in = context;
    return row->kind == FIELD_TEXT     ? observe_csv(in, row->raw, err)
           : row->kind == FIELD_OBJECT ? observe_json(in, &in->tree.root, row, 0, err)
                                       : observe_xml(in, &in->tree.root, row, 0, err);
}

static recut_status observe(spark_inference *in, const input *file, slice text, bool is_damage,
                            recut_error *err) {
    const spark_options *o = in->records->options;
    spark_shape *root = &in->tree.root;
    TRY(o->format == SPARK_CSV && root->names.count == 0 ? name_columns(in, file, text, err) : RECUT_OK);
    /* Files that were joined repeat their header. Spark takes it for a row, but infers nothing from it. */
    if (file->has_header && !o->spans_lines && slice_equal(text, buffer_slice(&file->header))) {
        return RECUT_OK;
    }
    recut_status status =
        spark_records_split(in->records, text, is_damage, &(row_taker){in, observe_row}, err);
    if (status != RECUT_BAD_RECORD) {
        return status;
    }
    spark_shape *corrupt = NULL;
    TRY(o->mode == MODE_PERMISSIVE ? find_member(in, root, o->corrupt_name, &corrupt, err) : RECUT_OK);
    if (corrupt != NULL) {
        corrupt->seen |= SHAPE_STRING;
    }
    return RECUT_OK;
}

recut_status spark_infer(spark_inference *s, const batch *b, recut_error *err) {
    const spark_options *o = s->records->options;
    const input *file = b->input;
    spark_shape *root = &s->tree.root;
    root->seen |= o->format == SPARK_CSV                    ? SHAPE_BY_POSITION
                  : o->format == SPARK_XML && o->folds_case ? SHAPE_IN_ANY_CASE
                                                            : 0;
    if (file->has_header && root->names.count == 0) {
        TRY(name_columns(s, file, buffer_slice(&file->header), err));
    }
    for (size_t i = 0; i <= b->count && !spark_inference_is_done(s); i++) {
        for (slice text; spark_records_next_damage(s->records, b, i, &text);) {
            TRY(observe(s, file, text, true, err));
        }
        TRY(i < b->count ? observe(s, file, batch_record(b, i), false, err) : RECUT_OK);
    }
    return RECUT_OK;
}
