/* A block of rows of one width, decoded, so that they can be taken a column at a time: the processor then
 * overlaps the values, and predicts each column's branches. */
#ifndef RECUT_FIELDS_CELL_BLOCK_H
#define RECUT_FIELDS_CELL_BLOCK_H

#include "fields/syntax.h"

enum { CELL_BLOCK_ROWS = 256 };

/* One thread's. Starts as all zeros. */
struct cell_block {
    size_t rows, width;
    buffer text;               /* the cells row by row, each followed by one byte of ASCII */
    ARRAY_OF(uint32_t) starts; /* of each cell in TEXT, and then the end */
    buffer nulls;              /* for each cell, 1 if it is null, and so empty; it ends with the last */

    /* The owner may list the only columns that it needs, in rising order. A block may then hold just those,
     * and has their number as its WIDTH. */
    ARRAY_OF(size_t) chosen;

    bool takes_only_plain_rows; /* whose quotes stand as RFC 4180 has them; the owner sets it */

    size_t most_rows; /* for the next block; few after an odd row, since all after one is wasted */
    buffer masks, decoded;
    field_list fields;
};

/* Fills *CELLS with the first of COUNT records, at most CELL_BLOCK_ROWS. It stops before one that has not
 * WIDTH columns, cannot be decoded or is very long, so there may be no rows. */
recut_status cell_block_fill(cell_block *cells, const framing *f, const uint8_t *bytes, const span *spans,
                             size_t count, size_t width, recut_error *err);

/* How many of the COUNT records, from the first on, are quickly seen to have WIDTH columns. It leaves no
 * rows.
 */
size_t cell_block_count_fitting(cell_block *cells, const framing *f, const uint8_t *bytes, const span *spans,
                                size_t count, size_t width);

/* INDEX is the row times the width, plus the column. */
static inline field cell_at(const cell_block *cells, size_t index) {
    const uint32_t *start = cells->starts.items + index;
    bool is_null = index < cells->nulls.length && cells->nulls.data[index] != 0;
    return (field){
        {cells->text.data + start[0], start[1] - start[0] - 1}, is_null ? FIELD_NULL : FIELD_TEXT, false};
}

void cell_block_free(cell_block *cells);

#endif
