#include "fields/cell_block.h"

#include "fields/cell_block_kernel.h"

/* A block should stay in the first cache, yet have enough rows to be worth a loop for each column. */
enum { USUAL_BYTES = 12 * 1024, FEWEST_ROWS = 16, MOST_BYTES = 256 * 1024, ROWS_AFTER_ODD = 4 };

/* A cell that is packed alone takes as long as about this many that are packed together. */
enum { CHOSEN_CELL_COST = 8 };

static size_t rows_to_try(const cell_block *cells, const span *spans, size_t count) {
    size_t rows = min_size(count, cells->most_rows > 0 ? cells->most_rows : CELL_BLOCK_ROWS);
    while (rows > 0 &&
           spans[rows - 1].end - spans[0].begin > (rows > FEWEST_ROWS ? USUAL_BYTES : MOST_BYTES)) {
        rows -= rows / 4 + 1;
    }
    return rows;
}

static void note_outcome(cell_block *cells, size_t tried, size_t done) {
    size_t before = done < tried ? done : max_size(cells->most_rows, done);
    cells->most_rows = min_size(max_size(2 * before, ROWS_AFTER_ODD), CELL_BLOCK_ROWS);
}

static bool suits_kernel(const framing *f) {
    const csv_dialect *d = &f->dialect;
    return f->syntax == &syntax_separated && d->sep.length == 1 && d->sep.data[0] < 0x80 &&
           d->escape == CSV_NONE && !d->unescapes;
}

/* How many of the COUNT rows the kernel may take: it knows no escape, but most rows have none. */
static size_t rows_for_kernel(const framing *f, const uint8_t *bytes, const span *spans, size_t count) {
    if (count == 0 || !suits_kernel(f)) {
        return 0;
    }
    const uint8_t escape = f->dialect.quote_escape;
    const uint8_t *first =
        escape != 0 ? memchr(bytes + spans[0].begin, escape, spans[count - 1].end - spans[0].begin) : NULL;
    while (first != NULL && count > 0 && bytes + spans[count - 1].end > first) {
        count--;
    }
    return count;
}

static recut_status reserve_masks(cell_block *cells, const span *spans, size_t count, recut_error *err) {
    size_t blocks = (spans[count - 1].end - spans[0].begin) / BLOCK + 1;
    return buffer_reserve(&cells->masks, blocks * sizeof(cell_masks), err);
}

static recut_status mark_null(cell_block *cells, size_t index, recut_error *err) {
    buffer *nulls = &cells->nulls;
    TRY(buffer_reserve(nulls, index + 1 - nulls->length, err));
    memset(nulls->data + nulls->length, 0, index - nulls->length);
    nulls->data[index] = 1;
    nulls->length = index + 1;
    return RECUT_OK;
}

/* Any row, by its syntax. RECUT_BAD_RECORD if it is not for a block. */
static recut_status add_row(cell_block *cells, const framing *f, slice row, recut_error *err) {
    const size_t width = cells->width;
    if (f->syntax->split(f, row, false, cells->fields.items, width) != width) {
        return RECUT_BAD_RECORD;
    }
    for (size_t i = 0, index = cells->rows * width; i < width; i++, index++) {
        slice text;
        TRY(field_text(f, cells->fields.items[i], &cells->decoded, &text, err));
        TRY(field_is_null(cells->fields.items[i]) ? mark_null(cells, index, err) : RECUT_OK);
        TRY(buffer_reserve(&cells->text, text.length + 1, err));
        uint8_t *to = cells->text.data + cells->text.length;
        for (size_t at = 0; at < text.length; at += BLOCK / 2) {
            memcpy(to + at, text.data + at, BLOCK / 2);
        }
        to[text.length] = '\n';
        cells->text.length += text.length + 1;
        cells->starts.items[index + 1] = (uint32_t)cells->text.length;
    }
    cells->rows++;
    return RECUT_OK;
}

static recut_status add_rows(cell_block *cells, const framing *f, const uint8_t *bytes, const span *spans,
                             size_t count, recut_error *err) {
    TRY(ARRAY_RESERVE(cells->fields, cells->width, err));
    recut_status status = RECUT_OK;
    for (size_t i = 0; i < count && status == RECUT_OK; i++) {
        status = add_row(cells, f, (slice){bytes + spans[i].begin, spans[i].end - spans[i].begin}, err);
    }
    return status == RECUT_BAD_RECORD ? RECUT_OK : status;
}

recut_status cell_block_fill(cell_block *cells, const framing *f, const uint8_t *bytes, const span *spans,
                             size_t count, size_t width, recut_error *err) {
    cells->width = width;
    cells->rows = cells->text.length = cells->nulls.length = 0;
    count = width > 0 ? rows_to_try(cells, spans, min_size(count, MOST_BYTES / width)) : 0;
    if (count == 0) {
        return RECUT_OK;
    }
    const size_t length = spans[count - 1].end - spans[0].begin;
    TRY(ARRAY_RESERVE(cells->starts, count * width + 2 * (size_t)BLOCK, err));
    TRY(buffer_reserve(&cells->text, length + 1, err));
    cells->starts.items[0] = 0;
    size_t tried = count;
    const size_t plain = f->options->null.data == NULL ? rows_for_kernel(f, bytes, spans, count) : 0;
    if (f->syntax->fill_cells != NULL && f->options->null.data == NULL) {
        TRY(f->syntax->fill_cells(f, bytes, spans, count, cells, err));
    } else if (plain > 0) {
        TRY(reserve_masks(cells, spans, count, err));
        cell_masks *masks = (cell_masks *)(void *)cells->masks.data;
        cells->rows = find_cells[f->isa](&f->dialect, bytes, spans, plain, width, masks);
        const size_t chosen = ARRAY_COUNT(cells->chosen);
        if (cells->rows > 0 && chosen > 0 && chosen <= width / CHOSEN_CELL_COST) {
            cells->width = chosen;
            pack_chosen_cells[f->isa](bytes + spans[0].begin, masks, width, cells);
        } else if (cells->rows > 0) {
            pack_cells[f->isa](bytes + spans[0].begin, masks, cells);
        }
        tried = min_size(count, FEWEST_ROWS);
    }
    TRY(cells->rows == 0 && !cells->takes_only_plain_rows ? add_rows(cells, f, bytes, spans, tried, err)
                                                          : RECUT_OK);
    note_outcome(cells, count, cells->rows);
    return RECUT_OK;
}

size_t cell_block_count_fitting(cell_block *cells, const framing *f, const uint8_t *bytes, const span *spans,
                                size_t count, size_t width) {
    cells->rows = 0;
    count = width > 0 ? rows_for_kernel(f, bytes, spans, rows_to_try(cells, spans, count)) : 0;
    recut_error ignored;
    if (count == 0 || reserve_masks(cells, spans, count, &ignored) != RECUT_OK) {
        return 0;
    }
    size_t fitting =
        find_cells[f->isa](&f->dialect, bytes, spans, count, width, (cell_masks *)(void *)cells->masks.data);
    note_outcome(cells, count, fitting);
    return fitting;
}

void cell_block_free(cell_block *cells) {
    buffer_free(&cells->text);
    buffer_free(&cells->starts.bytes);
    buffer_free(&cells->nulls);
    buffer_free(&cells->chosen.bytes);
    buffer_free(&cells->masks);
    buffer_free(&cells->decoded);
    buffer_free(&cells->fields.bytes);
    *cells = (cell_block){0};
}
