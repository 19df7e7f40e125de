/* The three ways in which the `line` form rewrites records. */
#ifndef RECUT_FIELDS_ONE_LINE_KERNEL_H
#define RECUT_FIELDS_ONE_LINE_KERNEL_H

#include "framing/framing.h"

typedef struct {
    const uint8_t *bytes; /* padded */
    const span *spans;
    size_t count; /* at least 1 */
    slice join;
    size_t *ends; /* NULL, or gets the output's length after each record */
} line_task;

/* Each writes the records, with an LF after each, from OUT + LENGTH on, and returns the new length. OUT is a
 * buffer's data, with room for the worst case. */
typedef size_t line_kernel(const line_task *task, uint8_t *out, size_t length);

/* Drops the whitespace outside the strings of valid JSON. */
typedef line_kernel compact_records_kernel;
DECLARE_KERNEL(compact_records);

/* Escapes backslash, LF and CR. */
typedef line_kernel escape_records_kernel;
DECLARE_KERNEL(escape_records);

/* Replaces each line end with the task's JOIN, which lies in a buffer. */
typedef line_kernel join_records_kernel;
DECLARE_KERNEL(join_records);

#endif
