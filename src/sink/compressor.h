/* The libraries that compress, behind one interface. */
#ifndef RECUT_SINK_COMPRESSOR_H
#define RECUT_SINK_COMPRESSOR_H

#include "base/transfer.h"
#include "sink/sink.h"

/* The state starts as zeros. Used rightly, these libraries fail only for lack of memory. */
typedef struct {
    size_t state_size;
    bool (*begin)(void *state, codec which);
    /* Needs input unless T's is the last. RECUT_END once all output is given; else RECUT_OK or
     * RECUT_NO_MEMORY. */
    recut_status (*step)(void *state, transfer *t);
    void (*end)(void *state); /* also after a failed begin */
} compressor;

/* WHICH is not CODEC_NONE. */
const compressor *compressor_for(codec which);

#endif
