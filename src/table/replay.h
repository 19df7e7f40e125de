/* Stored bytes that can be read only once, made to serve several passes: what the early ones take is kept,
 * and the last reads that again before it goes on. */
#ifndef RECUT_TABLE_REPLAY_H
#define RECUT_TABLE_REPLAY_H

#include "base/cancel_token.h"
#include "source/stream.h"

/* Starts as zeros, and must not move. One pass uses it at a time. */
typedef struct {
    stream pass;
    stream *stored;        /* the caller opens it, before the first pass */
    cancel_token stopping; /* for that to borrow */
    buffer kept;
    size_t at; /* in those */
    bool keeps, has_ended;
} replay;

/* A stream from the first byte, whose waits STOPPING ends. After a pass that IS_LAST, there can be no other.
 */
stream *replay_begin(replay *r, bool is_last, const cancel_token *stopping);

void replay_free(replay *r);

#endif
