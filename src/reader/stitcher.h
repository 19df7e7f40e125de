/* The sequential reading of a file, which defines its records. Ranges are accepted here in order: what was
 * found under a guess counts only if the scan before it arrives at that very offset and state. */
#ifndef RECUT_READER_STITCHER_H
#define RECUT_READER_STITCHER_H

#include "reader/range.h"

#define LEDGER_NO_STOP UINT64_MAX

typedef struct {
    const reading *how;
    const input *input;
    uint64_t stop;
    cut position;  /* the last true cut */
    buffer open;   /* the bytes from there to the next range */
    size_t due;    /* they are scanned again only once they are this long */
    bool begun;    /* a batch has been made */
    bool finished; /* no more will be */
    framing_tally tally;
    uint64_t search_clock;
} ledger;

/* L is all zeros, or was used before. It is to finish at the first cut at or after STOP. */
void ledger_begin(ledger *l, const reading *how, const input *in, const cut *from, uint64_t stop);

/* Makes the used pieces of R, which may be none, into batches. */
recut_status ledger_accept(ledger *l, range *r, recut_error *err);

void ledger_free(ledger *l);

#endif
