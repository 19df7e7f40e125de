/* A way in which bytes are stored: what decompressing and transcoding have in common. */
#ifndef RECUT_SOURCE_CODING_H
#define RECUT_SOURCE_CODING_H

#include "base/transfer.h"
#include "codec/codec.h"
#include "options/options.h"
#include "source/restart.h"

#define NO_BIT UINT64_MAX

/* What a step is told, and tells. */
typedef struct {
    uint64_t stored, decoded; /* the offsets of the transfer's two sides */
    uint64_t stop_bit;        /* it is to end at the first restart point at or after this */
    uint64_t arrived_bit;     /* NO_BIT until it does */
    uint64_t checked;         /* it raises this decoded offset when a checksum is right */
} coding_step;

typedef struct coding coding;

/* A STATE is one decoder's. */
typedef struct {
    recut_status (*open)(const coding *c, void **state, recut_error *err);
    /* The input will start with the byte that holds the point's bit. */
    recut_status (*start)(void *state, const restart_point *point, const uint8_t *window,
                          bool makes_checkpoints, recut_error *err);
    /* Converts some of T, which has room for output, and returns RECUT_END when all is done. It asks for more
     * input by moving neither side, which it may not do once the input is the last. What it writes before it
     * fails is still given out. */
    recut_status (*step)(void *state, transfer *t, coding_step *at, recut_error *err);
    void (*close)(void *state);

    /* Seeks a likely restart point from the first COUNT of BYTES, which start at OFFSET and go on for
     * RESTART_SEARCH_REACH more if they can. */
    bool (*find)(const coding *c, slice bytes, size_t count, uint64_t offset, restart_point *point);

    /* The rest may be NULL. This fills in the codec's part of the point where the last step ended. */
    void (*describe)(void *state, restart_point *point, uint8_t *window);
    /* STATE started where BEFORE has arrived, and is to go on in its place. False if what it could not check
     * alone was wrong. */
    bool (*follow)(void *state, const void *before);
    /* Warns of what was odd on the way to the end. */
    void (*report)(const void *state, const recut_options *options);
} coding_type;

/* An implementation puts this first in its own struct, which is constant and is released with free. */
struct coding {
    const coding_type *type;
    const char *name; /* of the file */
    restart_kind restarts;
    /* 0, or the coding is self-synchronizing: a restart point follows certain aligned units of this many
     * bytes. Every point that is found is then true, and steps do not look for them. */
    size_t sync_unit;
    bool has_checksums;
    size_t decoder_bytes; /* about what a decoder holds, besides a window that fills as it writes */
    size_t ahead_bytes;   /* what decoding ahead may hold for each thread */
};

#endif
