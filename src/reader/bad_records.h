/* Bad records, as failures or as rejects. */
#ifndef RECUT_READER_BAD_RECORDS_H
#define RECUT_READER_BAD_RECORDS_H

#include "framing/findings.h"
#include "reader/range.h"

static inline bool bad_is_fatal(const framing *f, const bad_stretch *bad) {
    return !f->recovers || bad->code != RECUT_BAD_RECORD;
}

/* Gives the bad stretches of B to the reading's handler, up to the first that is fatal. */
recut_status bad_records_set_aside(const read_config *r, const batch *b, const findings *found,
                                   recut_error *err);

/* The same for a result that has been accepted, whose records it counts. After RECUT_LIMIT its batch holds
 * those before the bad one, so what a run gives before it fails does not depend on where batches end. */
recut_status bad_records_take(const read_config *r, scan_result *p, recut_error *err);

/* Describes BAD, which is placed from the start of B's bytes, and returns its code. */
recut_status bad_record_fail(const batch *b, const bad_stretch *bad, recut_error *err);

#endif
