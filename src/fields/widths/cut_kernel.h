/* Cuts records at fixed widths, and drops the padding: spaces, tabs, line ends and NULs. */
#ifndef RECUT_FIELDS_WIDTHS_CUT_KERNEL_H
#define RECUT_FIELDS_WIDTHS_CUT_KERNEL_H

#include "fields/cell_block.h"
#include "fields/widths/layout.h"

typedef struct {
    width_layout layout;
    bool counts_characters; /* else bytes */
} width_rule;

/* Writes the first COUNT columns. Those that start past the record's end are null. */
typedef void cut_record_kernel(const width_rule *r, slice record, field *out, size_t count);
DECLARE_KERNEL(cut_record);

/* What follows the last field, without its padding. */
typedef slice text_past_fields_kernel(const width_rule *r, slice record);
DECLARE_KERNEL(text_past_fields);

/* Fills CELLS, which has its rows and room for every cell: in the text, the starts and the nulls, and for a
 * uint32_t in the masks. */
typedef void cut_cells_kernel(const width_rule *r, const uint8_t *bytes, const span *spans,
                              cell_block *cells);
DECLARE_KERNEL(cut_cells);

#endif
