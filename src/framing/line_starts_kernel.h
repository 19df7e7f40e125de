/* The lines that start with a prefix. Empty lines cost nothing. */
#ifndef RECUT_FRAMING_LINE_STARTS_KERNEL_H
#define RECUT_FRAMING_LINE_STARTS_KERNEL_H

#include "framing/line_prefix.h"
#include "framing/scan.h"

/* Moves LINES on over WINDOW by at most STEP_BYTES. Writes the starts of the lines there that have PREFIX to
 * OUT, which has room for a block more than that, and returns their number. A line starts at the window's
 * start. */
typedef size_t find_line_starts_kernel(slice window, const line_prefix *prefix, line_tally *lines,
                                       uint32_t *out);
DECLARE_KERNEL(find_line_starts);

/* The first CR or LF from AT on, or the window's length. */
typedef size_t find_end_of_line_kernel(slice window, size_t at);
DECLARE_KERNEL(find_end_of_line);

#endif
