#include "related/text_rows.h"

#include "record/cells.h"
#include "table/scalar_text.h"

/* With its separator, and the end of the row. */
enum { LONGEST_SHORT_CELL = LONGEST_SCALAR_TEXT + 3 };

static recut_status append_value(form_kind kind, const column *c, size_t row, buffer *out, recut_error *err) {
    const bool is_null = column_is_null(c, row);
    const size_t length =
        !is_null && kind_is_text(c->kind) ? column_offset_at(c, row + 1) - column_offset_at(c, row) : 0;
    TRY(buffer_reserve(out, cell_growth(kind) * length + LONGEST_SHORT_CELL, err));
    uint8_t *to = out->data + out->length;
    *to++ = kind == FORM_TSV ? '\t' : ',';
    if (length > 0) {
        to = put_cell(kind, (slice){c->text.data + column_offset_at(c, row), length}, false, to);
    } else if (is_null ? kind == FORM_TSV : c->kind == TYPE_STRUCT) {
        *to++ = is_null ? '\\' : '{';
        *to++ = is_null ? 'N' : '}';
    } else if (!is_null && !kind_is_text(c->kind)) {
        /* A spreadsheet would take -Infinity for a formula. */
        char text[LONGEST_SCALAR_TEXT + BUFFER_PADDING];
        char *start = kind == FORM_EXCEL ? text : (char *)to;
        const slice written = {(uint8_t *)start, (size_t)(put_scalar_text(c, row, start) - start)};
        to = kind == FORM_EXCEL ? put_cell(kind, written, false, to) : to + written.length;
    }
    out->length = (size_t)(to - out->data);
    return RECUT_OK;
}

recut_status KERNEL(write_related_rows)(const form *f, const related_table *t, row_range records,
                                        earlier_rows earlier, row_range *sources, buffer *out,
                                        recut_error *err) {
    const size_t width = type_child_count(&t->columns);
    for (size_t i = 0; i < width; i++) {
        sources[i] = range_along(records, &t->sources.items[i], 0);
    }
    const row_range rows = sources[RELATED_ID];
    const row_range lists = range_along(records, &t->sources.items[RELATED_ID], 1);
    const slice ending = form_terminator(f);
    for (size_t row = rows.from, list = lists.from; row < rows.to; row++) {
        TRY(append_decimal(earlier.own + (row - rows.from) + 1, out, err));
        if (t->id_count > RELATED_PARENT) {
            while (column_offset_at(lists.column, list + 1) <= row) {
                list++;
            }
            TRY(buffer_append(out, f->kind == FORM_TSV ? "\t" : ",", 1, err));
            TRY(append_decimal(earlier.parents + (list - lists.from) + 1, out, err));
        }
        for (size_t i = t->id_count; i < width; i++) {
            TRY(append_value(f->kind, sources[i].column, row, out, err));
        }
        TRY(buffer_append(out, ending.data, ending.length, err));
    }
    return RECUT_OK;
}
