/* A cut that is kept for later, in an index or a split, with what it takes to get back there. */
#ifndef RECUT_INDEX_CHECKPOINT_H
#define RECUT_INDEX_CHECKPOINT_H

#include "codec/restart_point.h"
#include "framing/cut.h"
#include "source/stream.h"

typedef struct {
    cut at;
    uint64_t hash; /* of the stored bytes around its address, by which to tell that they have changed */

    bool decoded;                    /* the file is compressed or transcoded; otherwise the rest is zeros */
    restart_point point;             /* at or before the cut */
    uint32_t window_at, window_size; /* the point's window, deflated, in cut_index.windows */
} checkpoint;

/* Where in the stored file a reading from MARK begins. */
static inline uint64_t checkpoint_address(const checkpoint *mark) {
    return mark->decoded ? mark->point.stored_bit / 8 : mark->at.offset;
}

/* How far the cut lies beyond its restart point. */
static inline uint64_t checkpoint_lead(const checkpoint *mark) {
    return mark->decoded ? mark->at.offset - mark->point.decoded : 0;
}

/* Whether reading goes on alike from both. In a decoded file, their offsets may count from different places.
 */
bool checkpoints_coincide(const checkpoint *a, const checkpoint *b);

/* Whether BYTES, the stream that is framed, can be entered at such a checkpoint. */
bool checkpoint_suits(const checkpoint *mark, stream *bytes);

/* MARK suits BYTES. */
recut_status checkpoint_hash(stream *bytes, const checkpoint *mark, uint64_t *hash, recut_error *err);

#endif
