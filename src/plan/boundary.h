/* Reading a decoded file up to a place that is known only in its stored bytes. */
#ifndef RECUT_PLAN_BOUNDARY_H
#define RECUT_PLAN_BOUNDARY_H

#include "index/checkpoint.h"
#include "reader/cursor.h"

/* Waits for the first restart point at or after a stored offset. It must not move while the stream is read.
 */
typedef struct {
    bool found;
    restart_point point;
    cursor *cursor; /* or NULL */
    uint64_t lead;
} boundary_finder;

/* For the next stream_restart. STORED_OFFSET may be CURSOR_TO_THE_END. */
void boundary_listen(boundary_finder *f, stream *bytes, uint64_t stored_offset);

/* Has C, which reads BYTES, read from FROM up to the first cut that lies LEAD or more bytes beyond that
 * point. */
recut_status boundary_read_to(boundary_finder *f, cursor *c, stream *bytes, const checkpoint *from,
                              uint64_t stored_offset, uint64_t lead, recut_error *err);

/* Where that reading has got to, with no hash. */
checkpoint boundary_reached(const boundary_finder *f, const checkpoint *from);

#endif
