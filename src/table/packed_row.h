/* One row of a table as a run of bytes, in which form it can be sorted. The bytes never outlive the process.
 */
#ifndef RECUT_TABLE_PACKED_ROW_H
#define RECUT_TABLE_PACKED_ROW_H

#include "table/column.h"

recut_status row_pack(const column *table, size_t row, buffer *out, recut_error *err);

/* Moves rows from the start of *ROWS, which has at least one, until TABLE may take a few megabytes. TABLE has
 * their type, and is empty. */
recut_status rows_unpack(slice *rows, column *table, size_t *count, recut_error *err);

#endif
