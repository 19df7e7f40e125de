/* Splits and unquotes many rows in one pass, under a separator of one byte and no escapes. */
#ifndef RECUT_FIELDS_CELL_BLOCK_KERNEL_H
#define RECUT_FIELDS_CELL_BLOCK_KERNEL_H

#include "fields/cell_block.h"
#include "simd/mask.h"

/* Of 64 bytes, counted from the start of the first row. */
typedef struct {
    uint64_t kept;
    uint64_t ends; /* the byte after each cell, which is kept too */
    size_t ends_before;
} cell_masks;

/* Returns how many of the COUNT rows, from the first on, have WIDTH columns and only well-placed quotes.
 * MASKS has room for all their bytes and one more. */
typedef size_t find_cells_kernel(const csv_dialect *d, const uint8_t *bytes, const span *spans, size_t count,
                                 size_t width, cell_masks *masks);
DECLARE_KERNEL(find_cells);

/* Then writes the text and the starts of CELLS, which has rows and the room. BYTES are the first row's. */
typedef void pack_cells_kernel(const uint8_t *bytes, const cell_masks *masks, cell_block *cells);
DECLARE_KERNEL(pack_cells);

/* Or only those of its chosen columns, out of rows of WIDTH. */
typedef void pack_chosen_cells_kernel(const uint8_t *bytes, const cell_masks *masks, size_t width,
                                      cell_block *cells);
DECLARE_KERNEL(pack_chosen_cells);

#endif
