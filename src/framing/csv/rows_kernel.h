/* Rows whose quotes are all well placed, under a separator of one byte and ordinary line ends. */
#ifndef RECUT_FRAMING_CSV_ROWS_KERNEL_H
#define RECUT_FRAMING_CSV_ROWS_KERNEL_H

#include "framing/span_writer.h"

/* Adds to *EMPTY_ROWS the number of those that hold no value. */
typedef kernel_outcome find_csv_rows_kernel(const kernel_run *run, const csv_dialect *d,
                                            uint64_t *empty_rows);
DECLARE_KERNEL(find_csv_rows);

#endif
