/* The forms that write a record's fields: `json`, `csv`, `excel` and `tsv`. */
#include "base/json_text.h"
#include "base/os.h"
#include "fields/cell_block.h"
#include "fields/one_line.h"
#include "record/cells.h"
#include "record/column_names.h"
#include "record/record_name.h"
#include "record/selector.h"
#include "record/writers.h"

#include <stdlib.h>

typedef struct {
    const form *form;
    const batch *batch;
    const framing *framing;
    bool is_json;
    column_names members; /* of a JSON object, each with what comes before it and its colon; else none */
    selector selector;
    void *row_scratch; /* for the form's rows */
    const field *row;
    field_list columns;
    cell_block cells;
    line_finder lines;
    record_decoder name_decoder; /* the selector's holds the fields */
    buffer scratch;
} table_writer;

static recut_status append_null(const table_writer *w, bool is_alone, buffer *out, recut_error *err) {
    const char *null = w->is_json ? "null" : w->form->kind == FORM_TSV ? "\\N" : is_alone ? "\"\"" : "";
    return buffer_append(out, null, strlen(null), err);
}

ALWAYS_INLINE recut_status append_value(table_writer *w, const field *value, bool is_alone, buffer *out,
                                        recut_error *err) {
    slice text = {value->raw.data, value->raw.length};
    if (value->kind != FIELD_TEXT) {
        if (field_is_null(*value)) {
            return append_null(w, is_alone, out, err);
        }
        if (w->is_json && value->kind == FIELD_STRING) {
            return append_padded(field_source(*value), out, err);
        }
    }
    if (value->is_encoded) {
        slice decoded;
        TRY(field_decode(w->framing, *value, &w->scratch, &decoded, err));
        text = (slice){decoded.data, decoded.length};
    }
    return w->is_json && kind_is_unquoted(value->kind) ? append_padded(text, out, err)
                                                       : append_cell(w->form->kind, text, is_alone, out, err);
}

/* What comes before the value in COLUMN. */
ALWAYS_INLINE recut_status begin_column(const table_writer *w, size_t column, buffer *out, recut_error *err) {
    if (column_names_count(&w->members) > 0) {
        return append_padded(column_name(&w->members, column), out, err);
    }
    return column > 0 ? buffer_append(out, w->form->kind == FORM_TSV ? "\t" : ",", 1, err) : RECUT_OK;
}

static recut_status append_name(table_writer *w, size_t index, buffer *out, recut_error *err) {
    field name;
    return record_name(w->batch, index, &w->name_decoder, &name, err) == RECUT_OK
               ? append_value(w, &name, false, out, err)
               : fail_at_record(w->batch, index, err);
}

static recut_status append_places(table_writer *w, size_t index, buffer *out, recut_error *err) {
    for (size_t i = 0; i < w->form->with_count; i++) {
        TRY(begin_column(w, i, out, err));
        if (w->form->with[i] == WITH_KEY) {
            TRY(append_name(w, index, out, err));
            continue;
        }
        if (w->form->with[i] != WITH_FILE) {
            TRY(append_decimal(record_place(w->form->with[i], w->batch, index, &w->lines), out, err));
            continue;
        }
        w->scratch.length = 0;
        TRY(buffer_printf(&w->scratch, err, "%s",
                          w->is_json ? AS_UTF8(w->batch->input->name) : w->batch->input->name));
        TRY(append_cell(w->form->kind, buffer_slice(&w->scratch), false, out, err));
    }
    return RECUT_OK;
}

/* A short row lacks its last columns. */
static recut_status append_columns(table_writer *w, const field *values, size_t count, buffer *out,
                                   recut_error *err) {
    size_t first = w->form->with_count;
    for (size_t i = 0; i < count; i++) {
        TRY(begin_column(w, first + i, out, err));
        TRY(append_value(w, &values[i], first + count == 1, out, err));
    }
    return RECUT_OK;
}

/* A member is given as an object that has no other. */
static recut_status append_member(table_writer *w, slice member, buffer *out, recut_error *err) {
    buffer *object = &w->scratch;
    object->length = 0;
    TRY(buffer_append(object, "{", 1, err));
    TRY(append_compact_json(w->framing->isa, member, object, err));
    TRY(buffer_append(object, "}", 1, err));
    return append_columns(w, &(field){buffer_slice(object), FIELD_OBJECT, false}, 1, out, err);
}

static recut_status append_array(table_writer *w, buffer *out, recut_error *err) {
    for (size_t i = 0; i < ARRAY_COUNT(w->columns); i++) {
        TRY(buffer_append(out, i == 0 ? "[" : ",", 1, err));
        TRY(append_value(w, &w->columns.items[i], false, out, err));
    }
    return buffer_append(out, "]", 1, err);
}

static recut_status append_fields(table_writer *w, size_t index, buffer *out, recut_error *err) {
    slice record = batch_record(w->batch, index);
    if (w->form->fields.count > 0) {
        form_note_fields(w->form, w->selector.fields);
        return append_columns(w, w->selector.fields, w->selector.count, out, err);
    }
    if (w->form->rows != NULL) {
        return append_columns(w, w->row, w->form->rows->count, out, err);
    }
    if (w->framing->syntax->is_of_members) {
        return append_member(w, record, out, err);
    }
    if (!framing_has_columns(w->framing)) {
        TRY(w->is_json ? record_as_text(w->framing, &w->selector.decoder, &record, err) : RECUT_OK);
        field whole =
            w->form->of_json ? w->framing->syntax->root(record) : (field){record, FIELD_TEXT, false};
        return append_columns(w, &whole, 1, out, err);
    }
    TRY(columns_of_record(w->framing, record, &w->columns, err));
    if (!w->is_json || w->batch->input->has_header) {
        return append_columns(w, w->columns.items, ARRAY_COUNT(w->columns), out, err);
    }
    TRY(begin_column(w, w->form->with_count, out, err));
    return append_array(w, out, err);
}

static recut_status name_members(table_writer *w, column_names *names, recut_error *err) {
    TRY(column_names_of(w->form, w->batch->input, names, err));
    TRY(column_names_make_distinct(names, err));
    for (size_t i = 0; i < column_names_count(names); i++) {
        w->scratch.length = 0;
        TRY(buffer_append(&w->scratch, i == 0 ? "{" : ",", 1, err));
        TRY(json_append_string(&w->scratch, column_name(names, i), err));
        TRY(buffer_append(&w->scratch, ":", 1, err));
        TRY(column_names_add(&w->members, buffer_slice(&w->scratch), err));
    }
    return RECUT_OK;
}

static recut_status find_fields(table_writer *w, size_t index, recut_error *err) {
    const row_source *rows = w->form->rows;
    if (rows == NULL) {
        return w->form->fields.count > 0 ? selector_find_in(&w->selector, w->batch, index, err) : RECUT_OK;
    }
    if (w->row_scratch == NULL && (w->row_scratch = os_calloc(1, rows->scratch_size)) == NULL) {
        return FAIL_MEMORY(err);
    }
    recut_status status =
        rows->split(rows, w->row_scratch, w->batch->input, batch_record(w->batch, index), &w->row, err);
    return status == RECUT_OK ? RECUT_OK : fail_at_record(w->batch, index, err);
}

/* The same as append_columns, for a row of the block that has no nulls. */
ALWAYS_INLINE recut_status append_cells_as(form_kind kind, const table_writer *w, size_t row, buffer *out,
                                           recut_error *err) {
    const size_t width = w->cells.width;
    const size_t first = w->form->with_count;
    const uint8_t *const text = w->cells.text.data;
    const uint32_t *const starts = w->cells.starts.items + row * width;
    TRY(buffer_reserve(
        out, cell_growth(kind) * (starts[width] - starts[0]) + width * CELL_OVERHEAD + w->members.text.length,
        err));
    const uint8_t *const names = w->members.text.data;
    const size_t *const name_ends = w->members.ends.items;
    size_t name = kind == FORM_JSON && first > 0 ? name_ends[first - 1] : 0;
    uint8_t *to = out->data + out->length;
    for (size_t i = 0; i < width; i++) {
        if (kind == FORM_JSON) {
            const size_t name_end = name_ends[first + i];
            for (size_t at = 0; at < name_end - name; at += BLOCK / 2) {
                memcpy(to + at, names + name + at, BLOCK / 2);
            }
            to += name_end - name;
            name = name_end;
        } else {
            *to = kind == FORM_TSV ? '\t' : ',';
            to += first + i > 0;
        }
        to = put_cell(kind, (slice){text + starts[i], starts[i + 1] - starts[i] - 1}, first + width == 1, to);
    }
    out->length = (size_t)(to - out->data);
    return RECUT_OK;
}

static recut_status append_row_of_block(table_writer *w, size_t row, buffer *out, recut_error *err) {
    const cell_block *cells = &w->cells;
    const size_t first = w->form->with_count;
    if (row * cells->width >= cells->nulls.length) {
        return w->is_json ? append_cells_as(FORM_JSON, w, row, out, err)
                          : append_cells_as(w->form->kind == FORM_TSV   ? FORM_TSV
                                            : w->form->kind == FORM_CSV ? FORM_CSV
                                                                        : FORM_EXCEL,
                                            w, row, out, err);
    }
    for (size_t i = 0; i < cells->width; i++) {
        const field value = cell_at(cells, row * cells->width + i);
        TRY(begin_column(w, first + i, out, err));
        TRY(append_value(w, &value, first + cells->width == 1, out, err));
    }
    return RECUT_OK;
}

/* A block is worth its setting up only for several rows. */
static bool writes_blocks(const table_writer *w, const record_run *run) {
    enum { FEWEST_ROWS = 8 };
    return run->count >= FEWEST_ROWS && framing_has_columns(w->framing) && w->form->fields.count == 0 &&
           w->form->rows == NULL && (!w->is_json || w->batch->input->has_header);
}

static recut_status append_rows(table_writer *w, record_run *run, buffer *out, recut_error *err) {
    const form *f = w->form;
    const input *in = w->batch->input;
    const char *ending = (const char *)form_terminator(f).data; /* one byte or two, copied as two */
    if (w->is_json && (f->with_count > 0 || f->fields.count > 0 || f->rows != NULL || in->has_header)) {
        column_names names = {0};
        recut_status status = name_members(w, &names, err);
        column_names_free(&names);
        TRY(status);
        ending = "}\n";
    }
    TRY(f->fields.count > 0 ? selector_begin(&w->selector, &f->fields, in, err) : RECUT_OK);
    const bool has_blocks = writes_blocks(w, run);
    for (size_t i = 0, row = 0; i < run->count; i++, row++) {
        if (has_blocks && row >= w->cells.rows) {
            TRY(cell_block_fill(&w->cells, w->framing, w->batch->bytes, run_spans(run) + i, run->count - i,
                                in->columns, err));
            row = 0;
        }
        recut_status found = find_fields(w, run->first + i, err);
        if (found != RECUT_OK) {
            /* The records before it are given first. */
            run->count = i;
            return i > 0 ? RECUT_OK : found;
        }
        TRY(append_places(w, run->first + i, out, err));
        TRY(row < w->cells.rows ? append_row_of_block(w, row, out, err)
                                : append_fields(w, run->first + i, out, err));
        TRY(buffer_append(out, ending, 2, err));
        out->length -= ending[1] == '\0';
        run_end_record(run, i, out->length);
    }
    return RECUT_OK;
}

recut_status KERNEL(write_header_row)(const form *f, const column_names *names, buffer *out,
                                      recut_error *err) {
    size_t count = column_names_count(names);
    for (size_t i = 0; i < count; i++) {
        TRY(buffer_append(out, f->kind == FORM_TSV ? "\t" : ",", i > 0, err));
        TRY(append_cell(f->kind, column_name(names, i), count == 1, out, err));
    }
    slice end = form_terminator(f);
    return buffer_append(out, end.data, end.length, err);
}

recut_status KERNEL(write_table)(const form *f, record_run *run, buffer *out, recut_error *err) {
    table_writer w = {.form = f,
                      .batch = run->batch,
                      .framing = &run->batch->input->framing,
                      .is_json = f->kind == FORM_JSON};
    recut_status status = append_rows(&w, run, out, err);
    column_names_free(&w.members);
    selector_free(&w.selector);
    record_decoder_free(&w.name_decoder);
    if (w.row_scratch != NULL) {
        f->rows->free_scratch(w.row_scratch);
        free(w.row_scratch);
    }
    buffer_free(&w.columns.bytes);
    cell_block_free(&w.cells);
    buffer_free(&w.scratch);
    return status;
}
