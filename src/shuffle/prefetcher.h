/* The blocks of one partition of a finished shuffle, in order. Given threads, it makes them ahead of time. */
#ifndef RECUT_SHUFFLE_PREFETCHER_H
#define RECUT_SHUFFLE_PREFETCHER_H

#include "shuffle/state.h"

typedef struct supply supply;

/* *OPENED is to be closed even if this fails. */
recut_status supply_open(const shuffle *s, size_t partition, supply **opened, recut_error *err);

/* Exchanges BLOCK, which starts as all zeros, for the next one. Returns RECUT_OK, RECUT_END or a failure. */
recut_status supply_next(supply *from, sorted_block *block, recut_error *err);

/* Accepts NULL. */
void supply_close(supply *s);

#endif
