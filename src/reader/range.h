/* A range: the bytes that are read in one go, and the records found with them. */
#ifndef RECUT_READER_RANGE_H
#define RECUT_READER_RANGE_H

#include "framing/scan.h"
#include "reader/read_config.h"
#include "source/stream.h"

/* What one scan found. It is a batch only once it has been accepted. */
typedef struct {
    bool used;
    batch batch;
    findings found;
    item_list items;
    framing_state end_state;
    uint64_t line_ends;
    bool fails; /* the reading ends after it, with FAILURE */
    bad_stretch failure;
} scan_result;

/* The seam runs from the last true cut to the guess, or to the end if the guess was wrong. */
enum { RESULT_SEAM, RESULT_AHEAD, RESULTS_PER_RANGE };

/* Room before a range's bytes, so that what the range before it left open is joined on without moving them.
 */
enum { RANGE_HEADROOM = 32 * 1024 };

/* Starts as all zeros, and is reused. */
typedef struct {
    buffer room;    /* the headroom, then the bytes */
    uint8_t *bytes; /* until it is accepted */
    uint64_t offset;
    size_t length;
    bool first, final;    /* of the file */
    bool broken;          /* the bytes after these could not be read */
    stream_checks checks; /* once it had been read */

    uint64_t line_ends;    /* as if no CR came before it; only if the framing counts lines */
    uint64_t lines_before; /* since the first record; likewise */
    bool after_cr;         /* likewise, and in a first range */
    size_t ahead_at;       /* where the result ahead starts */
    scan_result results[RESULTS_PER_RANGE];
    regex_match *match;
} range;

/* The most that a range of this reading holds. */
size_t range_size(const read_config *r);

/* Empties it, and makes room for CAPACITY bytes from OFFSET. */
recut_status range_reset(range *r, uint64_t offset, size_t capacity, recut_error *err);

/* How much of WINDOW, which ends with R, is to be scanned. Where batches need their endings, that leaves out
 * the last visible byte and the white space after it: no record is then found before all that ends it is in
 * the window. */
size_t length_to_scan(const read_config *config, const range *r, slice window);

void range_count_lines(range *r, isa which);

/* Guesses a cut, taking LIKE as a hint, and scans from there to make the result ahead. */
recut_status range_speculate(range *r, const read_config *config, const input *in, const framing_state *like,
                             recut_error *err);

/* Makes P of what S found since its window's start, with the reading's validator applied. AFTER_CR
 * describes the byte before the window. */
recut_status scan_result_settle(scan_result *p, const read_config *config, const input *in, scan *s,
                                bool after_cr, recut_error *err);

void range_free(range *r);

#endif
