/* Guess and check for scans that run far apart: joins them, from the start of a file, into one true reading.
 *
 * A block of a plain file starts at the first cut at or after its boundary. One of a decoded file starts at
 * the first cut that lies as far beyond the first restart point at or after its boundary as its guess did. */
#ifndef RECUT_PLAN_CHAIN_H
#define RECUT_PLAN_CHAIN_H

#include "plan/plan_task.h"

typedef struct {
    uint64_t boundary; /* a stored offset */
    checkpoint start;  /* a guess */
    guess_quality quality;
} block;

/* Set the first three members; the rest start as zeros. */
typedef struct {
    const block *blocks;
    size_t block_count;
    checkpoint current; /* true: where the blocks joined so far end */

    size_t joined;
    scan_stats stats;
    bool damaged;                      /* the next block is damaged, so the chain ends here */
    ARRAY_OF(struct chain_link) links; /* every scan that has come back */
    ARRAY_OF(size_t) newest;           /* for each block: 1 + the place of its newest link, or 0 */
} chain;

static inline bool chain_complete(const chain *c) {
    return c->damaged || c->joined == c->block_count;
}

/* Appends to TASKS a scan of block K from FROM, unless that lies past the block. */
recut_status chain_request(const chain *c, size_t k, const checkpoint *from, buffer *tasks, recut_error *err);

recut_status chain_add(chain *c, const plan_task *scanned, recut_error *err);

/* Joins the next block if a scan of it began where the chain ends. */
bool chain_join_next(chain *c);

/* Appends the scans that would let an incomplete chain go on. */
recut_status chain_request_repairs(const chain *c, buffer *tasks, recut_error *err);

void chain_free(chain *c);

#endif
