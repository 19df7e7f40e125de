/* Cuts a block of rows as fields/widths/cut_kernel.h cuts each. */
#ifndef RECUT_FIELDS_WIDTHS_CELLS_KERNEL_H
#define RECUT_FIELDS_WIDTHS_CELLS_KERNEL_H

#include "fields/cell_block.h"
#include "fields/widths/cut_kernel.h"

/* Gives CELLS, which has its width, all the COUNT rows. */
typedef recut_status cut_cells_kernel(const width_rule *r, const uint8_t *bytes, const span *spans,
                                      size_t count, cell_block *cells, recut_error *err);
DECLARE_KERNEL(cut_cells);

#endif
