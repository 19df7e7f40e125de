/* A look at the first bytes of a stream that leaves them to be read. */
#ifndef RECUT_SOURCE_PEEK_H
#define RECUT_SOURCE_PEEK_H

#include "options/options.h"
#include "source/magic.h"
#include "source/stream.h"

typedef struct {
    codec codec;
    const magic_number *magic; /* or NULL */
    size_t length;
    uint8_t bytes[MAGIC_REACH];
} stream_head;

static inline slice stream_head_bytes(const stream_head *head) {
    return (slice){head->bytes, head->length};
}

/* *S has not been read. It waits on a pipe only while a magic number is undecided. It may put another stream
 * on top of *S, which is the caller's to close even after a failure. */
recut_status stream_peek(stream **s, stream_head *head, recut_error *err);

#endif
