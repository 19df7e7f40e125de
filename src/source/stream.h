/* A stream of bytes. Files, pipes, memory, decompressors and decoders stack on this one interface. */
#ifndef RECUT_SOURCE_STREAM_H
#define RECUT_SOURCE_STREAM_H

#include "base/bytes.h"
#include "base/cancel_token.h"
#include "codec/codec.h"

typedef struct stream stream;

/* How far the checksums of compressed bytes have been compared. */
typedef struct {
    uint64_t
        passed; /* the decompressed bytes before this offset are right; UINT64_MAX if nothing is to check */
    /* 0 if those are the stream's own. Else it transcodes them, and what it has given came from before this.
     */
    uint64_t transcoded;
} stream_checks;

/* An implementation puts this first in its own struct. */
struct stream {
    /* Gives up to CAPACITY (at least 1) bytes: all that can be had without waiting on a pipe, but waits for
     * one if need be. *GOT is 0 only at the end. A failure gives no bytes: those before it come in an
     * earlier call. Texts of failures start with the stream's name. */
    recut_status (*read)(stream *s, uint8_t *bytes, size_t capacity, size_t *got, recut_error *err);

    /* NULL unless the stream is SIZE bytes that can be read in any order, by several threads at once.
     * Gives exactly LENGTH bytes, all below SIZE, or fails: the file has shrunk. Does not move read. */
    recut_status (*read_at)(stream *s, uint64_t offset, uint8_t *bytes, size_t length, recut_error *err);
    uint64_t size;

    /* NULL, or with read_at: whether there are now more than SIZE bytes. */
    bool (*has_grown)(stream *s);

    /* NULL, or with read_at: whether its first SIZE bytes have been written to since it was opened. */
    bool (*was_overwritten)(stream *s);

    /* NULL, or with read_at, which does not do it: checks that the *LENGTH BYTES from OFFSET are in the
     * encoding that they should be. A failure leaves in *LENGTH how many are. Any thread may call it. */
    recut_status (*check_text)(stream *s, uint64_t offset, const uint8_t *bytes, size_t *length,
                               recut_error *err);

    /* NULL, or as read but it never waits on a pipe, so it may give nothing. The end, or a failure, is left
     * for read to tell. Without it, a stream that lacks read_at is decoded by one thread. */
    size_t (*read_ready)(stream *s, uint8_t *bytes, size_t capacity);

    /* NULL if its bytes have no checksum. */
    stream_checks (*checks)(stream *s);

    /* NULL, or for stored bytes that can be read twice: opens them once more, from their start. The new
     * stream adds to no progress, and borrows S and STOPPING. */
    recut_status (*open_again)(stream *s, const cancel_token *stopping, stream **opened, recut_error *err);

    /* Frees the stream and those under it. */
    void (*close)(stream *s);

    codec codec; /* that the bytes are stored in; set only in a stream from source.h */
    const char
        *missing_format; /* likewise: one that the name's suffix promises and the bytes lack, or NULL */
    bool is_transcoded;  /* likewise: from the encoding that a byte-order mark has named */
};

static inline stream_checks stream_checks_of(stream *s) {
    return s->checks != NULL ? s->checks(s) : (stream_checks){.passed = UINT64_MAX};
}

static inline void stream_close(stream *s) {
    if (s != NULL) {
        s->close(s);
    }
}

#endif
