#include "table/cells_kernel.h"

#include "simd/block.h"
#include "table/plain_scalar.h"

/* The cells of a column that are left, and the nulls among those that one loop has taken. */
typedef struct {
    const uint8_t *text;
    const uint32_t *starts; /* at the next one */
    size_t width, count;
    size_t null_count;
    uint8_t null_places[CELL_BLOCK_ROWS];
} cell_run;
_Static_assert(CELL_BLOCK_ROWS <= UINT8_MAX + 1, "a byte holds the place of a row");

ALWAYS_INLINE size_t skip_known(type_kind kind, uint8_t mark, const evidence *e, const cell_block *cells,
                                size_t index, size_t row) {
    const uint8_t *const text = cells->text.data;
    const size_t width = cells->width;
    const size_t rows = cells->rows;
    for (const uint32_t *starts = cells->starts.items + row * width + index; row < rows;
         row++, starts += width) {
        const slice cell = {text + starts[0], starts[1] - starts[0] - 1};
        uint8_t unused[sizeof(int64_t)];
        if (cell.length > 0 && UNLIKELY(!parse_plain_scalar(kind, mark, e, cell, unused)) &&
            !is_plain_null_word(kind, e, cell)) {
            break;
        }
    }
    return row;
}

size_t KERNEL(skip_known_cells)(const evidence *e, const spelling *s, const cell_block *cells, size_t index,
                                size_t row) {
    const uint8_t mark = s->marks.decimal;
    const uint32_t shown = e->scalars.shown;
    if (evidence_covers_any_text(e)) {
        return cells->rows;
    }
    if ((shown & SHOWS_ISO) == 0 || s->date_format_count > 0) {
        return evidence_covers_bools(e) ? skip_known(TYPE_BOOL, mark, e, cells, index, row)
                                        : skip_known(TYPE_FLOAT64, mark, e, cells, index, row);
    }
    return (shown & SHOWS_TIME) == 0     ? skip_known(TYPE_DATE, mark, e, cells, index, row)
           : (shown & SHOWS_OFFSET) == 0 ? skip_known(TYPE_TIMESTAMP, mark, e, cells, index, row)
                                         : skip_known(TYPE_TIMESTAMP_UTC, mark, e, cells, index, row);
}

/* Each of these returns how many cells it took. C has room for the values of all. */

ALWAYS_INLINE size_t take_scalars(type_kind kind, const appender *a, column *c, cell_run *run) {
    const size_t size = plain_scalar_size(kind);
    const uint8_t mark = decimal_mark_of(&a->spelling, c->type);
    const evidence *const e = evidence_to_check(a, c);
    const uint8_t *const text = run->text;
    const uint32_t *starts = run->starts;
    const size_t width = run->width;
    const size_t count = run->count;
    uint8_t *const out = c->values.data + c->values.length;
    size_t i = 0;
    for (; i < count; i++, starts += width) {
        const slice cell = {text + starts[0], starts[1] - starts[0] - 1};
        if (cell.length > 0 && parse_plain_scalar(kind, mark, e, cell, out + i * size)) {
            continue;
        }
        if (cell.length > 0 && (a->policy.refuses_null_words || !is_plain_null_word(kind, e, cell))) {
            break;
        }
        memset(out + i * size, 0, size);
        run->null_places[run->null_count++] = (uint8_t)i;
    }
    c->values.length += i * size;
    return i;
}

static size_t take_plain_scalars(const appender *a, column *c, cell_run *run) {
    switch (plain_scalar_kind(a, c)) {
    case TYPE_BOOL:
        return take_scalars(TYPE_BOOL, a, c, run);
    case TYPE_INT64:
        return take_scalars(TYPE_INT64, a, c, run);
    case TYPE_FLOAT64:
        return take_scalars(TYPE_FLOAT64, a, c, run);
    case TYPE_DATE:
        return take_scalars(TYPE_DATE, a, c, run);
    case TYPE_TIMESTAMP:
        return take_scalars(TYPE_TIMESTAMP, a, c, run);
    case TYPE_TIMESTAMP_UTC:
        return take_scalars(TYPE_TIMESTAMP_UTC, a, c, run);
    default:
        return 0;
    }
}

static recut_status add_taken(column *c, cell_run *run, size_t taken, recut_error *err) {
    if (run->null_count > 0) {
        TRY(column_pad_nulls(c, c->length + run->null_places[run->null_count - 1] + 1, err));
        for (size_t i = 0; i < run->null_count; i++) {
            c->nulls.data[c->length + run->null_places[i]] = 1;
        }
    }
    c->length += taken;
    run->starts += taken * run->width;
    run->count -= taken;
    run->null_count = 0;
    return RECUT_OK;
}

/* It takes all the cells. */
static recut_status take_texts(appender *a, column *c, const cell_block *cells, size_t index, cell_run *run,
                               recut_error *err) {
    const size_t width = run->width;
    const size_t count = run->count;
    const uint32_t *const starts = run->starts;
    uint32_t *const offsets = (uint32_t *)(void *)c->values.data + c->length;
    uint32_t end = offsets[0];
    for (size_t i = 0; i < count; i++) {
        offsets[i + 1] = end += starts[i * width + 1] - starts[i * width] - 1;
    }
    const size_t added = end - offsets[0];
    TRY(buffer_reserve(&c->text, added, err));
    const uint8_t *const text = run->text;
    uint8_t *const out = c->text.data;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *from = text + starts[i * width];
        uint8_t *to = out + offsets[i];
        const uint8_t *const stop = out + offsets[i + 1];
        do {
            block_store(to, block_load(from));
            from += BLOCK;
        } while ((to += BLOCK) < stop);
    }
    for (size_t i = 0; (a->policy.empty_text_is_null || cells->nulls.length > 0) && i < count; i++) {
        run->null_places[run->null_count] = (uint8_t)i;
        run->null_count += a->policy.empty_text_is_null
                               ? offsets[i] == offsets[i + 1]
                               : cell_at(cells, i * width + index).kind == FIELD_NULL;
    }
    const evidence *e = evidence_to_check(a, c);
    for (size_t i = 0; e != NULL && !evidence_covers_any_text(e) && added > 0 && i < count; i++) {
        const field value = cell_at(cells, i * width + index);
        note_value(a, c, &value);
    }
    a->bytes += added;
    c->text.length += added;
    c->values.length += count * sizeof *offsets;
    return add_taken(c, run, count, err);
}

/* As any other fields. */
static recut_status take_fields(appender *a, column *c, const cell_block *cells, size_t count, cell_run *run,
                                recut_error *err) {
    field fields[CELL_BLOCK_ROWS];
    for (size_t i = 0; i < count; i++, run->starts += run->width) {
        fields[i] = cell_at(cells, (size_t)(run->starts - cells->starts.items));
    }
    run->count -= count;
    return append_column(a, c, c->length, fields, 1, count, err);
}

recut_status KERNEL(append_cells)(appender *a, column *c, size_t row, const cell_block *cells, size_t index,
                                  bool is_utf8, recut_error *err) {
    cell_run run = {.text = cells->text.data,
                    .starts = cells->starts.items + index,
                    .width = cells->width,
                    .count = cells->rows};
    TRY(column_prepare(c, row, err));
    /* Where the loop takes nothing, it is tried less and less often. */
    for (size_t skipped = 1; run.count > 0;) {
        TRY(buffer_reserve(&c->values, run.count * sizeof(int64_t), err));
        if (c->kind == TYPE_BINARY || (c->kind == TYPE_STRING && is_utf8)) {
            return take_texts(a, c, cells, index, &run, err);
        }
        const size_t taken = take_plain_scalars(a, c, &run);
        TRY(add_taken(c, &run, taken, err));
        skipped = taken > 0 ? 1 : 2 * skipped;
        TRY(run.count > 0 ? take_fields(a, c, cells, min_size(skipped, run.count), &run, err) : RECUT_OK);
    }
    return RECUT_OK;
}
