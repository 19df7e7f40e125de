/* Whole groups of lines. */
#ifndef RECUT_FRAMING_LINE_GROUPS_KERNEL_H
#define RECUT_FRAMING_LINE_GROUPS_KERNEL_H

#include "framing/span_writer.h"

/* The byte at the run's TO is within the bytes. */
typedef kernel_outcome find_line_groups_kernel(const kernel_run *run, size_t lines);
DECLARE_KERNEL(find_line_groups);

#endif
