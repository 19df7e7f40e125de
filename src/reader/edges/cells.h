/* What the values in the edge rows look like, and what is usual in each column. */
#ifndef RECUT_READER_EDGES_CELLS_H
#define RECUT_READER_EDGES_CELLS_H

#include "framing/header/names.h"
#include "reader/edges/rows.h"

enum { MOST_EDGE_COLUMNS = 256 };

typedef struct {
    slice text;    /* as it is written, less any quotes and spaces around it */
    look look;     /* an amount counts as a number, and true or false as a word */
    double number; /* roughly */
} edge_cell;

/* Records without columns have a width of 0. A row that is bad or short has missing cells. */
typedef struct {
    const input *input;
    const edge_rows *rows;
    size_t count, width;
    size_t fields[2 * EDGE_ROWS];
    ARRAY_OF(edge_cell) cells;
} edge_table;

/* It borrows from ROWS. Free *T either way. */
recut_status edge_table_open(const input *in, const edge_rows *rows, edge_table *t, recut_error *err);

static inline const edge_cell *edge_cell_at(const edge_table *t, size_t row, size_t column) {
    return &t->cells.items[row * t->width + column];
}

static inline slice edge_text(const edge_table *t, size_t row) {
    return without_white_space(buffer_slice(&edge_row_at(t->rows, row)->text));
}

typedef struct {
    size_t filled, words, numbers, nonzero;
    double sum;
} column_habits;

/* Of the rows from FIRST up to END. */
column_habits habits_of(const edge_table *t, size_t column, size_t first, size_t end);

/* It holds only numbers and dates. */
static inline bool is_typed(column_habits h) {
    return h.filled > 0 && h.words == 0;
}

/* Whether it only draws a line, as ---,--- does. Shorter dashes may stand for missing values. */
bool edge_row_is_rule(const edge_table *t, size_t row);

void edge_table_free(edge_table *t);

#endif
