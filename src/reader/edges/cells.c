#include "reader/edges/cells.h"

#include "base/ascii.h"
#include "fields/columns.h"

/* The last mark is the decimal one, unless it is a comma or one of several alike and three digits follow. */
static double number_of(slice text) {
    double value = 0;
    double scale = 0;
    uint8_t mark = 0;
    bool repeats = false;
    for (size_t i = 0; i < text.length; i++) {
        if (is_digit(text.data[i])) {
            value = 10 * value + (text.data[i] - '0');
            scale *= 10;
        } else if (is_one_of(text.data[i], ".,")) {
            repeats = text.data[i] == mark;
            mark = text.data[i];
            scale = 1;
        } else if (is_letter(text.data[i])) {
            return 0;
        }
    }
    bool is_whole = mark == 0 || (scale == 1000 && (repeats || mark == ','));
    return (text.data[0] == '-' ? -value : value) / (is_whole ? 1 : scale);
}

static edge_cell cell_of(field f) {
    slice text = field_is_null(f) ? slice_of("") : without_white_space(f.raw);
    if (text.length >= 2 && text.data[0] == '"' && text.data[text.length - 1] == '"') {
        text = without_white_space((slice){text.data + 1, text.length - 2});
    }
    look kind = look_of(text);
    kind = kind == LOOKS_AMOUNT ? LOOKS_NUMBER : kind == LOOKS_TRUTH ? LOOKS_WORD : kind;
    return (edge_cell){text, kind, kind == LOOKS_NUMBER ? number_of(text) : 0};
}

static recut_status split_rows(edge_table *t, field_list *fields, recut_error *err) {
    const framing *f = &t->input->framing;
    size_t width = t->input->columns;
    if (width == 0) {
        width = columns_count(f, buffer_slice(&edge_row_at(t->rows, 0)->text));
    }
    t->width = min_size(width, MOST_EDGE_COLUMNS);
    TRY(ARRAY_RESERVE(t->cells, t->count * t->width, err));
    for (size_t row = 0; row < t->count; row++) {
        const edge_row *kept = edge_row_at(t->rows, row);
        const slice text = buffer_slice(&kept->text);
        TRY(kept->is_bad ? RECUT_OK
                         : first_columns_of_record(f, text, t->width, fields, &t->fields[row], err));
        for (size_t i = 0; i < t->width; i++) {
            t->cells.items[row * t->width + i] = cell_of(i < t->fields[row] ? fields->items[i] : (field){0});
        }
    }
    return RECUT_OK;
}

recut_status edge_table_open(const input *in, const edge_rows *rows, edge_table *t, recut_error *err) {
    *t = (edge_table){.input = in, .rows = rows, .count = edge_row_count(rows)};
    field_list fields = {0};
    recut_status status =
        t->count > 0 && framing_has_columns(&in->framing) ? split_rows(t, &fields, err) : RECUT_OK;
    buffer_free(&fields.bytes);
    return status;
}

column_habits habits_of(const edge_table *t, size_t column, size_t first, size_t end) {
    column_habits h = {0};
    for (size_t row = first; row < end; row++) {
        const edge_cell *cell = edge_cell_at(t, row, column);
        h.filled += cell->look != LOOKS_MISSING;
        h.words += cell->look == LOOKS_WORD;
        h.numbers += cell->look == LOOKS_NUMBER;
        h.nonzero += cell->number != 0;
        h.sum += cell->number;
    }
    return h;
}

bool edge_row_is_rule(const edge_table *t, size_t row) {
    const slice text = edge_text(t, row);
    const slice sep = t->input->framing.dialect.sep;
    bool has_run = false;
    for (size_t i = 0; i < text.length; i++) {
        bool draws = is_one_of(text.data[i], "-=_");
        if (!draws && !is_one_of(text.data[i], " +:|\"") &&
            (sep.length == 0 || memchr(sep.data, text.data[i], sep.length) == NULL)) {
            return false;
        }
        has_run |= draws && i > 1 && text.data[i - 1] == text.data[i] && text.data[i - 2] == text.data[i];
    }
    return has_run;
}

void edge_table_free(edge_table *t) {
    buffer_free(&t->cells.bytes);
}
