/* The columns of a block that was shredded, in a tight loop for each common type. A value that such a loop
 * does not take goes the way of any other field. */
#ifndef RECUT_TABLE_SHREDDED_KERNEL_H
#define RECUT_TABLE_SHREDDED_KERNEL_H

#include "fields/shred.h"
#include "table/append.h"

/* Puts COUNT rows of the members of PARENT into their COLUMNS, from ROW on. */
typedef recut_status append_shredded_kernel(appender *a, column *columns, size_t row,
                                            const shred_node *parent, size_t count, recut_error *err);
DECLARE_KERNEL(append_shredded);

#endif
