/* What a shuffle's writers and readers share. */
#ifndef RECUT_SHUFFLE_STATE_H
#define RECUT_SHUFFLE_STATE_H

#include "shuffle/buckets.h"
#include "shuffle/run_index.h"
#include "simd/isa.h"

#include <pthread.h>

struct shuffle {
    shuffle_plan plan;
    budget limits;
    isa isa;

    pthread_mutex_t lock;     /* guards all below until the shuffle is finished; then nothing changes */
    pthread_rwlock_t filling; /* taken under the lock: shared to fill a segment, and whole to spill */
    store store;
    indexed_runs runs; /* once it is finished, these hold every pair or none */
    buckets buckets;   /* of a finished shuffle that has pairs and no runs */
    shuffle_totals totals;
    recut_error failure; /* of a spill */
};

/* Takes over what W holds, spilling first if there is no room for it. */
recut_status shuffle_accept(shuffle *s, const shuffle_writer *w, recut_error *err);

#endif
