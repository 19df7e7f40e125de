/* The columns of a row whose quotes are all well placed, under a separator of one byte. */
#ifndef RECUT_FIELDS_SEPARATED_KERNEL_H
#define RECUT_FIELDS_SEPARATED_KERNEL_H

#include "fields/syntax.h"

/* Returns the number of columns, or 0 if it has doubts. It writes the first ROOM of them to OUT. A
 * column whose quotes are all that encodes it is given without them. */
typedef size_t split_row_kernel(const csv_dialect *d, slice row, field *out, size_t room);
DECLARE_KERNEL(split_row);

#endif
