/* One column of a block of cells, in a tight loop for each common type. A value that such a loop does not
 * take goes the way of any other field. */
#ifndef RECUT_TABLE_CELLS_KERNEL_H
#define RECUT_TABLE_CELLS_KERNEL_H

#include "fields/cell_block.h"
#include "table/append.h"
#include "table/evidence.h"

/* Puts column INDEX of CELLS into C, from ROW on. IS_UTF8 says that all their text is known to be. */
typedef recut_status append_cells_kernel(appender *a, column *c, size_t row, const cell_block *cells,
                                         size_t index, bool is_utf8, recut_error *err);
DECLARE_KERNEL(append_cells);

/* The first row from ROW on whose cell in column INDEX might add to E; or the number of rows. */
typedef size_t skip_known_cells_kernel(const evidence *e, const spelling *s, const cell_block *cells,
                                       size_t index, size_t row);
DECLARE_KERNEL(skip_known_cells);

#endif
