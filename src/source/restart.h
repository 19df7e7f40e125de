/* Reading a compressed or transcoded file from its middle. Each S is a stream that source.h opened. */
#ifndef RECUT_SOURCE_RESTART_H
#define RECUT_SOURCE_RESTART_H

#include "codec/restart_point.h"
#include "source/stream.h"

/* Whether S is decoded from stored bytes that have random access. All that follows needs this. */
bool stream_can_restart(stream *s);

/* Those stored bytes, which S owns; S itself if nothing is decoded. */
stream *stream_stored(stream *s);

typedef enum {
    RESTARTS_NONE,     /* but for the start: zlib data, or an encoding with state */
    RESTARTS_RECORDED, /* only by reading from the start: gzip other than BGZF, or compressed UTF-16 */
    RESTARTS_SEARCHED  /* also by stream_find_restart, though a file of one frame or block has none */
} restart_kind;

restart_kind stream_restart_kind(stream *s);

/* Seeks the first restart point in the stored bytes [FROM, BEFORE), reading forwards, and checks it by
 * decoding a little. It is still a guess, since a magic number can occur inside data: it is true if a reading
 * from an earlier true point is told of one that coincides with it. Restart S before it is read again. */
recut_status stream_find_restart(stream *s, uint64_t from, uint64_t before, restart_point *point, bool *found,
                                 recut_error *err);

/* Makes the next read give the byte at the decoded OFFSET, which is not before POINT's; the bytes between are
 * decoded and dropped. WINDOW has the point's window_length. It may be called at any time, even after a
 * failure.
 */
recut_status stream_restart(stream *s, const restart_point *point, const uint8_t *window, uint64_t offset,
                            recut_error *err);

/* Is told of the first restart point at or after the stored offset FROM that lies beyond where the reading
 * began, and then each time of the first at or after the next multiple of SPACING. */
typedef struct {
    uint64_t from, spacing;
    bool makes_checkpoints; /* inside gzip members too, which takes a slower decompressor */
    /* Called from within a read, before any byte from POINT on is given. A failure is the read's. */
    recut_status (*take)(void *context, const restart_point *point, const uint8_t *window, recut_error *err);
    void *context;
} restart_listener;

/* It holds for each stream_restart from now on. It is copied; NULL stands for none. */
void stream_listen(stream *s, const restart_listener *listener);

/* Restart points that an earlier reading was told of, in order. */
typedef struct {
    size_t count;
    /* WINDOW is NULL, or has room for RESTART_WINDOW_BYTES. One call at a time, on any thread. */
    recut_status (*get)(void *context, size_t index, restart_point *point, uint8_t *window, recut_error *err);
    void (*free)(void *context); /* or NULL; called when S is closed, or given another list */
    void *context;
} restart_list;

/* Only gzip other than BGZF heeds it. The parallel reader then decodes from several of the points at once,
 * and a list that turns out not to fit the file costs only time. After a stream_restart inside a member,
 * which passes over part of what the member's checksum covers, reading fails at a listed point that does not
 * fit: so list the point at which the next split starts. It is copied. */
void stream_use_restarts(stream *s, const restart_list *list);

#endif
