/* A stream that is made from another, step by step: what decompressing and decoding have in common. */
#ifndef RECUT_SOURCE_FILTER_H
#define RECUT_SOURCE_FILTER_H

#include "base/transfer.h"
#include "source/stream.h"

typedef struct {
    /* Converts some of T, whose input starts at OFFSET of the stream under it, and returns RECUT_END when all
     * is done. It asks for more input by moving neither side, which it may not do once the input is the last.
     * What it writes before it fails is still given out. */
    recut_status (*step)(void *state, transfer *t, uint64_t offset, recut_error *err);
    void (*free)(void *state);
} filter_type;

/* Puts the filter on top of *S. It takes over STATE even if it fails; *S is then as it was. */
recut_status filter_push(stream **s, const filter_type *type, void *state, recut_error *err);

#endif
