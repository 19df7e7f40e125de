#include "table/text_table.h"

#include "base/json_text.h"
#include "table/infer.h"
#include "table/row_builder.h"

typedef struct {
    row_builder row;
    field_list fields;
    buffer nested; /* the JSON of those that are structs or lists, in turn */
} text_row;

static slice text_at(const column *c, size_t row) {
    return (slice){c->text.data + column_offset_at(c, row),
                   column_offset_at(c, row + 1) - column_offset_at(c, row)};
}

static recut_status append_json(const column *c, size_t row, buffer *out, recut_error *err);

/* Those that are null are left out, as the record left them out. */
static recut_status append_object(const column *c, size_t row, buffer *out, recut_error *err) {
    TRY(buffer_append(out, "{", 1, err));
    const size_t begin = out->length;
    for (const column *member = c->children; member < c->children + type_child_count(c->type); member++) {
        if (!column_is_null(member, row)) {
            TRY(buffer_append(out, ",", out->length > begin, err));
            TRY(json_append_string(out, member->name, err));
            TRY(buffer_append(out, ":", 1, err));
            TRY(append_json(member, row, out, err));
        }
    }
    return buffer_append(out, "}", 1, err);
}

static recut_status append_json(const column *c, size_t row, buffer *out, recut_error *err) {
    if (column_is_null(c, row)) {
        return buffer_append(out, "null", strlen("null"), err);
    }
    if (c->kind != TYPE_LIST) {
        return c->kind == TYPE_STRUCT ? append_object(c, row, out, err)
                                      : json_append_string(out, text_at(c, row), err);
    }
    TRY(buffer_append(out, "[", 1, err));
    for (size_t item = column_offset_at(c, row); item < column_offset_at(c, row + 1); item++) {
        TRY(buffer_append(out, ",", item > column_offset_at(c, row), err));
        TRY(append_json(c->children, item, out, err));
    }
    return buffer_append(out, "]", 1, err);
}

static recut_status split(const row_source *self, void *scratch, const input *in, slice record,
                          const field **fields, recut_error *err) {
    const text_table *t = (const text_table *)self;
    text_row *r = scratch;
    TRY(r->row.schema != NULL
            ? RECUT_OK
            : row_builder_init(&r->row, &(table_plan){&t->config, &t->schema, &t->all}, err));
    TRY(row_builder_set(&r->row, in, record, err));
    TRY(ARRAY_RESERVE(r->fields, self->count, err));
    field *found = r->fields.items;
    r->nested.length = 0;
    for (size_t i = 0; i < self->count; i++) {
        const column *c = &r->row.table.children[t->config.form.with_count + i];
        if (column_is_null(c, 0) || kind_is_text(c->kind)) {
            found[i] = column_is_null(c, 0) ? (field){0} : (field){text_at(c, 0), FIELD_TEXT, false};
            continue;
        }
        size_t begin = r->nested.length;
        TRY(append_json(c, 0, &r->nested, err));
        found[i] = (field){
            {NULL, r->nested.length - begin}, c->kind == TYPE_LIST ? FIELD_ARRAY : FIELD_OBJECT, false};
    }
    /* Only now has that buffer stopped moving. */
    for (size_t i = 0, at = 0; at < r->nested.length; i++) {
        if (kind_is_unquoted(found[i].kind)) {
            found[i].raw.data = r->nested.data + at;
            at += found[i].raw.length;
        }
    }
    *fields = found;
    return RECUT_OK;
}

static void free_row(void *scratch) {
    text_row *r = scratch;
    row_builder_free(&r->row);
    buffer_free(&r->fields.bytes);
    buffer_free(&r->nested);
}

/* A string that is given takes any typed value as its text. */
static void keep_as_text(data_type *type, bool has_typed_values) {
    if (has_typed_values || (type->kind > TYPE_SOURCE && type->kind < TYPE_LIST)) {
        type_free(type);
    }
    for (size_t i = 0; i < type_child_count(type); i++) {
        keep_as_text(&type->children.items[i], false);
    }
}

recut_status text_table_open(text_table *t, input_set *in, const recut_options *options, recut_error *err) {
    TRY(table_infer(in, (inference_request){.options = options, .needs_only_shapes = true}, &t->schema, err));
    TRY(table_config_open(&in->config.framing, &t->config, err));
    data_type *columns = &t->schema.columns;
    for (size_t i = 0; i < type_child_count(columns); i++) {
        keep_as_text(&columns->children.items[i], in->config.framing.syntax->has_typed_values);
        TRY(ARRAY_APPEND(t->all, &i, err));
    }
    const size_t first = t->config.form.with_count; /* the output's own form gives a member's key */
    t->rows = (row_source){columns->names.names.items + first, type_child_count(columns) - first, split,
                           sizeof(text_row), free_row};
    return RECUT_OK;
}

void text_table_close(text_table *t) {
    buffer_free(&t->all.bytes);
    table_config_close(&t->config);
    schema_free(&t->schema);
}
