/* The making of runs: from a full store, and from other runs. */
#ifndef RECUT_SHUFFLE_SPILL_H
#define RECUT_SHUFFLE_SPILL_H

#include "shuffle/state.h"

/* Sorts the store, which is not empty, into one more run, and empties it. */
recut_status spill_store(shuffle *s, recut_error *err);

/* Merges runs until each reader has the memory to merge those that are left. */
recut_status spill_narrow(shuffle *s, recut_error *err);

#endif
