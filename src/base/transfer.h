/* Bytes on their way through a compressor, a decompressor or a decoder. */
#ifndef RECUT_BASE_TRANSFER_H
#define RECUT_BASE_TRANSFER_H

#include "base/bytes.h"

/* Most codecs count in 32 bits, so neither side is ever longer than this. */
#define TRANSFER_MOST GIB

typedef struct {
    const uint8_t *in;
    size_t in_left;
    bool last; /* no input follows this */
    uint8_t *out;
    size_t out_left;
} transfer;

/* Moves on to where a codec has left this much of each side. */
static inline void transfer_leave(transfer *t, size_t in_left, size_t out_left) {
    t->in += t->in_left - in_left;
    t->in_left = in_left;
    t->out += t->out_left - out_left;
    t->out_left = out_left;
}

/* Writes as much of *WAITING as fits, and takes that off its front. */
static inline void transfer_give(transfer *t, slice *waiting) {
    size_t length = min_size(waiting->length, t->out_left);
    memcpy(t->out, waiting->data, length);
    transfer_leave(t, t->in_left, t->out_left - length);
    *waiting = (slice){waiting->data + length, waiting->length - length};
}

/* zlib, ISA-L, bzip2 and xz give these members the same names. Not all of them say const. */
#define TRANSFER_LEND(t, codec_stream)                                                                       \
    ((codec_stream)->next_in = (void *)(t)->in, (codec_stream)->avail_in = (unsigned)(t)->in_left,           \
     (codec_stream)->next_out = (void *)(t)->out, (codec_stream)->avail_out = (unsigned)(t)->out_left)
#define TRANSFER_TAKE_BACK(t, codec_stream)                                                                  \
    transfer_leave(t, (codec_stream)->avail_in, (codec_stream)->avail_out)

#endif
