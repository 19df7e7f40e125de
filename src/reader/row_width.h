/* The one judge of whether a row fits its table. */
#ifndef RECUT_READER_ROW_WIDTH_H
#define RECUT_READER_ROW_WIDTH_H

#include "framing/scan_stats.h"
#include "reader/batch.h"

typedef enum {
    ROW_FITS,
    ROW_IS_SHORT, /* it lacks its last columns, which draws a note */
    ROW_IS_WIDE   /* no field of it can be trusted to be under its name, so it is bad where fields are used */
} row_fit;

/* For a row of COUNT fields. Without a header any number fits. */
static inline row_fit judge_row_width(const input *in, size_t count) {
    return !in->has_header || count == in->columns ? ROW_FITS
           : count < in->columns                   ? ROW_IS_SHORT
                                                   : ROW_IS_WIDE;
}

/* Fails with RECUT_BAD_RECORD if the row is wide. The text names no place. */
recut_status check_row_width(const input *in, slice row, size_t count, recut_error *err);

/* To be called before the header of IN is taken apart: a name costs many times the memory of its text. */
recut_status check_header_width(const input *in, recut_error *err);

/* Whether ROW is the header again, as where files were joined. It is bad where fields are used. */
bool row_repeats_header(const input *in, slice row);

/* Whether any record of B is. */
bool rows_repeat_header(const batch *b);

/* Notes in STATS the records of B that have another number of columns than WIDTH, or than the first if that
 * is 0. */
void count_odd_widths(const batch *b, size_t width, scan_stats *stats);

#endif
