#include "rows.h"

#include "xml_members.h"

#include "base/escape.h"
#include "framing/line_walk.h"
#include "framing/scan.h"
#include "options/warn.h"
#include "reader/bad_records.h"
#include "reader/row_width.h"

static recut_status put_block_value(void *context, column *c, size_t row, const field *value,
                                    recut_error *err) {
    spark_values *v = context;
    if (v->options->format != SPARK_CSV) {
        return (v->options->format == SPARK_JSON ? spark_put_json : spark_put_xml)(v, c, row, value, err);
    }
    return value->raw.length == 0 ? column_fill(c, row + 1, err)
                                  : spark_put_text(v, c, row, value->raw, FIELD_TEXT, err);
}

void spark_rows_shape(spark_rows *s, const spark_options *o, table_policy *policy) {
    policy->binding = BIND_BY_POSITION;
    policy->trims_xml = o->trims_xml;
    policy->folds_case = o->folds_case;
    policy->refuses_null_words = o->mode != MODE_UNSAID;
    policy->checks_only_wanted = spark_goes_on(o);
    policy->put_value = put_block_value;
    policy->context = &s->values;
}

/* Whether a block would take such a member otherwise than Spark does. */
static bool has_special_member(const spark_options *o, const data_type *type) {
    const slice names[] = {o->value_tag, o->wildcard, slice_of(OWN_TEXT_NAME)};
    bool found = false;
    for (size_t i = 0; i < type_child_count(type) && !found; i++) {
        const slice name = name_at(&type->names, i);
        found = has_special_member(o, &type->children.items[i]) || starts_with(name, slice_of("_xmlns")) ||
                ends_with(name, slice_of(":nil"));
        for (size_t j = 0; j < COUNT_OF(names); j++) {
            found |= slice_equal(name, names[j]);
        }
    }
    return found;
}

static bool suits_blocks(const spark_rows *s, const input *in) {
    const spark_options *o = s->records->options;
    if (o->corrupt != NAME_ABSENT || o->date_format.data != NULL || o->is_loose) {
        return false;
    }
    if (o->format == SPARK_CSV) {
        return o->null.length == 0 && o->empty.length == 0 && !o->trims_start && !o->trims_end &&
               !o->is_by_line && o->most_columns >= s->fields && o->most_characters == UINT64_MAX &&
               !is_digit(o->nan.data[0]) && (!in->has_header || in->columns == s->fields);
    }
    return o->format == SPARK_JSON ||
           (o->null.data == NULL && !o->drops_attributes && !o->drops_prefixes &&
            slice_equal(o->attribute_prefix, slice_of("_")) && !has_special_member(o, &o->schema));
}

/* The column of a row's field at PLACE. */
static size_t column_index(const spark_options *o, size_t place) {
    return place + (o->corrupt != NAME_ABSENT && place >= o->corrupt);
}

static recut_status judge_header(spark_rows *s, const input *in, name_list *header, recut_error *err) {
    const spark_options *o = s->records->options;
    TRY(csv_fields_name(&s->records->csv, buffer_slice(&in->header), true, header, err));
    s->first_fields = header->count;
    for (size_t i = 0; i < header->count && !o->ignores_header; i++) {
        const slice name = name_at(header, i);
        const size_t index = xml_member_index(o, &o->schema.names, name);
        const bool is_in_place = index == column_index(o, i);
        if (o->checks_header && (!is_in_place || header->count != s->fields)) {
            return FAIL_AS(err, HEADER_IS_NOT_SCHEMA, in->name, ESCAPED_BYTES(name.data, name.length), i + 1);
        }
        if (index != NAME_ABSENT && !is_in_place) {
            return FAIL_AS(err, SCHEMA_IN_OTHER_ORDER, in->name, ESCAPED_BYTES(name.data, name.length), i + 1,
                           index + 1);
        }
    }
    return RECUT_OK;
}

static recut_status open_csv(spark_rows *s, const input *in, recut_error *err) {
    const spark_options *o = s->records->options;
    /* Unless rows span lines, Spark splits off only the fields that a query uses, and so never counts them.
     */
    s->checks_width = true;
    for (size_t i = 0; i < s->fields && spark_goes_on(o) && !o->spans_lines; i++) {
        s->checks_width &= !s->builder->table.children[column_index(o, i)].is_skipped;
    }
    s->builder->row.cells.takes_only_plain_rows = true;
    s->first_fields = o->is_by_line ? s->fields : in->columns;
    name_list header = {0};
    recut_status status = in->has_header ? judge_header(s, in, &header, err) : RECUT_OK;
    const bool names_column =
        header.count > 0 && xml_member_index(o, &o->schema.names, name_at(&header, 0)) != NAME_ABSENT;
    name_list_free(&header);
    if (o->mode == MODE_UNSAID && in->columns == 1 && s->fields > 1 && !names_column &&
        in->framing.options->sep.data == NULL) {
        return FAIL_AS(err, SCHEMA_WITHOUT_SEP, in->name, s->fields);
    }
    if (s->first_fields != s->fields && s->first_fields > 0) {
        WARN(in->framing.options, SCHEMA_OF_OTHER_WIDTH, in->name, in->has_header ? "header" : "first row",
             s->first_fields, s->first_fields == 1 ? "" : "s", s->fields);
    }
    return status;
}

recut_status spark_rows_open(spark_rows *s, spark_records *records, row_builder *builder, const input *in,
                             recut_error *err) {
    const spark_options *o = records->options;
    s->records = records;
    s->builder = builder;
    s->values = (spark_values){.options = o, .out = &builder->values};
    s->fields = o->schema.names.count - (o->corrupt != NAME_ABSENT);
    s->takes_blocks = suits_blocks(s, in);
    return o->format == SPARK_CSV ? open_csv(s, in, err) : RECUT_OK;
}

/* Unless a mode is given, a row is bad only if it has a value past both the schema and the first row. */
static recut_status put_csv_row(spark_rows *s, slice text, size_t row, recut_error *err) {
    spark_values *v = &s->values;
    const spark_options *o = v->options;
    csv_fields *fields = &s->records->csv;
    csv_fields_begin(fields, text);
    size_t filled = 0;
    recut_status status = RECUT_OK;
    for (field next; (status = csv_fields_next(fields, &next, err)) == RECUT_OK;) {
        filled = next.kind != FIELD_NULL ? fields->count : filled;
        if (next.kind != FIELD_NULL && fields->count <= s->fields) {
            column *c = &s->builder->table.children[column_index(o, fields->count - 1)];
            TRY(c->is_skipped
                    ? RECUT_OK
                    : spark_settle(v, c, row, spark_put_text(v, c, row, next.raw, FIELD_TEXT, err)));
        }
    }
    TRY(status == RECUT_END ? RECUT_OK : status);
    if (o->mode == MODE_UNSAID ? filled <= max_size(s->fields, s->first_fields)
                               : fields->count == s->fields || !s->checks_width) {
        return RECUT_OK;
    }
    v->is_malformed = true;
    return v->keeps_parts ? RECUT_OK
                          : FAIL(err, RECUT_BAD_RECORD, "row has %zu field%s, but the schema has %zu",
                                 fields->count, fields->count == 1 ? "" : "s", s->fields);
}

/* A member of that name does not count. */
static recut_status end_row(spark_rows *s, recut_error *err) {
    row_builder *r = s->builder;
    const size_t corrupt = s->values.options->corrupt;
    column *c = corrupt != NAME_ABSENT ? &r->table.children[corrupt] : NULL;
    if (c != NULL && !c->is_skipped && s->values.is_malformed) {
        column_truncate(c, r->rows);
        TRY(spark_put_text(&s->values, c, r->rows, s->text, FIELD_TEXT, err));
    }
    r->values.bytes += r->table.row_bytes;
    r->rows++;
    return RECUT_OK;
}

static recut_status take_row(void *context, const field *row, recut_error *err) {
    spark_rows *s = context;
    row_builder *r = s->builder;
    spark_values *v = &s->values;
    v->is_malformed = false;
    r->values.most_bytes += r->table.row_bytes;
    TRY(row->kind == FIELD_TEXT     ? put_csv_row(s, row->raw, r->rows, err)
        : row->kind == FIELD_OBJECT ? spark_put_json_members(v, &r->table, r->rows, row, err)
                                    : spark_put_xml_members(v, &r->table, r->rows, row, err));
    return end_row(s, err);
}

/* A malformed record fails only if the mode is not to go on. */
static recut_status add_text(spark_rows *s, slice text, bool is_damage, recut_error *err) {
    row_builder *r = s->builder;
    const spark_options *o = s->values.options;
    const size_t rows = r->rows;
    const size_t bytes = r->values.bytes;
    appender_begin_record(&r->values, 0, text.length);
    r->values.decoder.framing = &s->records->framing;
    s->text = text;
    s->values.keeps_parts = o->mode == MODE_PERMISSIVE;
    recut_status status = spark_records_split(s->records, text, is_damage, &(row_taker){s, take_row}, err);
    s->values.keeps_parts = false;
    if (status != RECUT_OK) {
        column_truncate(&r->table, r->rows = rows);
        r->values.bytes = bytes;
    }
    if (status == RECUT_BAD_RECORD && spark_goes_on(o)) {
        s->values.is_malformed = true;
        status = o->mode == MODE_PERMISSIVE ? end_row(s, err) : RECUT_OK;
    }
    s->values.is_malformed = false;
    return status;
}

/* Without a mode such a row is kept, though the file may have been cut off there. */
static void note_if_short(spark_rows *s, const batch *b, size_t begin) {
    anomaly *rows = &s->builder->short_rows;
    if (s->values.options->format == SPARK_CSV && s->values.options->mode == MODE_UNSAID &&
        judge_row_width(b->input, s->records->csv.count) == ROW_IS_SHORT && rows->count++ == 0) {
        rows->offset = b->start.offset + begin;
        rows->line = batch_line_at(b, begin, &(line_finder){0});
    }
}

static recut_status add_record(spark_rows *s, const batch *b, batch_progress *at, recut_error *err) {
    const span place = b->spans[at->next];
    recut_status status = add_text(s, batch_record(b, at->next++), false, err);
    if (status != RECUT_BAD_RECORD && status != RECUT_LIMIT) {
        note_if_short(s, b, place.begin);
        return status;
    }
    const bad_stretch bad = bad_for_failure(err, place.begin, place.end);
    at->next = bad_is_fatal(&b->input->framing, &bad) ? b->count : at->next;
    return findings_add_bad(&at->misfits, &bad, err);
}

static bool spans_lines(const batch *b) {
    bool found = false;
    for (size_t i = 0; i < b->count && !found; i++) {
        const slice record = batch_record(b, i);
        found = memchr(record.data, '\n', record.length) != NULL;
    }
    return found;
}

/* Where Spark's reader would break sound records apart, they are kept whole, and the user is told. */
static void warn_of_differences(spark_rows *s, const batch *b) {
    const spark_options *o = s->records->options;
    const framing *f = &b->input->framing;
    if (s->has_warned || o->is_exact || o->format == SPARK_XML || o->is_loose || b->count == 0) {
        return;
    }
    const slice rows = {b->bytes + b->spans[0].begin, b->spans[b->count - 1].end - b->spans[0].begin};
    const char *option = NULL;
    if (!o->spans_lines && f->delimiter.text.length == 0 && f->options->path.data == NULL && spans_lines(b)) {
        option = "multiLine";
    } else if (o->format == SPARK_CSV && o->quote != CSV_NONE && o->escape != 0 &&
               csv_doubles_quotes(&s->records->csv, rows)) {
        option = "escape";
    }
    if ((s->has_warned = option != NULL)) {
        WARN(f->options, SPARK_NEEDS_OPTION, b->input->name, option, option[0] == 'm' ? "true" : "\\\"");
    }
}

/* Says whether B may go in blocks, and settles what its line ends mean. */
static bool begin_batch(spark_rows *s, const batch *b) {
    const spark_options *o = s->records->options;
    bool is_plain = s->takes_blocks && !spark_records_have_damage(s->records);
    for (size_t i = 0; o->format == SPARK_XML && is_plain && i < b->count; i++) {
        is_plain = xml_is_row(o, batch_record(b, i));
    }
    csv_fields *csv = &s->records->csv;
    if (o->format == SPARK_CSV && o->spans_lines && b->count > 0) {
        const size_t end = b->spans[0].end;
        csv->drops_cr |=
            end < b->length + b->lookahead ? b->bytes[end] == '\r' : b->input->header_end_length == 2;
    }
    return is_plain && !(csv->drops_cr && spans_lines(b));
}

recut_status spark_rows_add(spark_rows *s, const batch *b, batch_progress *at, size_t most_bytes,
                            recut_error *err) {
    row_builder *r = s->builder;
    warn_of_differences(s, b);
    size_t next_block = begin_batch(s, b) ? at->next : SIZE_MAX;
    for (;;) {
        for (slice text; spark_records_next_damage(s->records, b, at->next, &text);) {
            TRY(add_text(s, text, true, err));
        }
        if (at->next == b->count || r->values.bytes >= most_bytes) {
            return RECUT_OK;
        }
        recut_status status = RECUT_BAD_RECORD;
        if (at->next >= next_block) {
            size_t count = 0;
            status = row_builder_add_block(r, b, at->next, most_bytes, &count, err);
            next_block = at->next + count;
            at->next = status == RECUT_OK ? next_block : at->next;
        }
        TRY(status == RECUT_BAD_RECORD ? add_record(s, b, at, err) : status);
    }
}
