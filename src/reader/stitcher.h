/* The sequential reading of a file, which defines its records. Ranges are accepted here in order: what was
 * found under a guess counts only if the scan before it arrives at that very offset and state. */
#ifndef RECUT_READER_STITCHER_H
#define RECUT_READER_STITCHER_H

#include "reader/range.h"

#define STITCHER_NO_STOP UINT64_MAX

typedef struct {
    const read_config *config;
    const input *input;
    uint64_t stop;
    cut position;  /* the last true cut */
    buffer open;   /* the bytes from there to the next range */
    size_t due;    /* they are scanned again only once they are this long */
    bool begun;    /* a batch has been made */
    bool finished; /* no more will be */
    scan_stats stats;
    uint64_t search_clock;
} stitcher;

/* L is all zeros, or was used before. It is to finish at the first cut at or after STOP. */
void stitcher_begin(stitcher *l, const read_config *config, const input *in, const cut *from, uint64_t stop);

/* Makes the used results of R, which may be none, into batches. */
recut_status stitcher_accept(stitcher *l, range *r, recut_error *err);

void stitcher_free(stitcher *l);

#endif
