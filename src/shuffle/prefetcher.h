/* The blocks of one partition of a finished shuffle, in order. Given threads, it makes them ahead of time. */
#ifndef RECUT_SHUFFLE_PREFETCHER_H
#define RECUT_SHUFFLE_PREFETCHER_H

#include "shuffle/state.h"

typedef struct prefetcher prefetcher;

/* *OPENED is to be closed even if this fails. */
recut_status prefetcher_open(const shuffle *s, size_t partition, prefetcher **opened, recut_error *err);

/* Exchanges BLOCK, which starts as all zeros, for the next one. Returns RECUT_OK, RECUT_END or a failure. */
recut_status prefetcher_next(prefetcher *from, sorted_block *block, recut_error *err);

/* Accepts NULL. */
void prefetcher_close(prefetcher *s);

#endif
