/* One value as a cell of a table form. */
#ifndef RECUT_RECORD_CELLS_H
#define RECUT_RECORD_CELLS_H

#include "record/form.h"

/* Appends TEXT, which is padded, quoted and escaped as KIND needs: `json`, `csv`, `excel` or `tsv`. IS_ALONE
 * says that it is all of its row. */
recut_status append_cell(form_kind kind, isa which, slice text, bool is_alone, buffer *out, recut_error *err);

#endif
