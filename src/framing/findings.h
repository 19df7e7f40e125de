/* What scans find in a window: records and bad stretches, each in the order of their bytes. */
#ifndef RECUT_FRAMING_FINDINGS_H
#define RECUT_FRAMING_FINDINGS_H

#include "framing/framing.h"

/* All zeros is empty. */
typedef struct {
    buffer spans;
    size_t unlisted; /* records that have no span; see scan.only_counts */
    buffer reasons;
    ARRAY_OF(struct packed_bad) bads; /* packed, since a window may hold little but damage */
    scan_stats stats;
} findings;

static inline size_t findings_records(const findings *found) {
    return found->spans.length / sizeof(span);
}

recut_status findings_add_bad(findings *found, const bad_stretch *bad, recut_error *err);
size_t findings_bads(const findings *found);
bad_stretch findings_bad(const findings *found, size_t index);

/* Restores the order after bad stretches were added out of it. */
void findings_sort_bads(findings *found);

void findings_recycle(findings *found);
void findings_free(findings *found);

#endif
