/* The stream of a file's decoded bytes. Its leading decoder, run from the start, defines them. */
#ifndef RECUT_SOURCE_DECODED_STREAM_H
#define RECUT_SOURCE_DECODED_STREAM_H

#include "source/chunk_queue.h"
#include "source/magic.h"

/* A restart point of the stream underneath, on its way to becoming one of the transcoded stream. */
typedef struct pending_point {
    struct pending_point *next;
    restart_point point;
    uint8_t window[];
} pending_point;

typedef struct {
    stream stream;
    coding *coding;
    coded_input input;
    decoder *leader;
    chunk_queue *chunks; /* NULL unless other threads assist */
    progress *progress;  /* NULL unless the stored bytes are read with read_at */
    uint64_t counted;    /* of those, in it */

    restart_listener listener, next_listener; /* now, and from the next restart; TAKE is NULL for none */
    pending_point *first_pending, *last_pending;

    restart_list list;         /* as it was given */
    restart_list guarded_list; /* the same under the lock, or empty if it is of no use */
    pthread_mutex_t list_lock;
    size_t next_listed;
    restart_point expected; /* that one */

    slice unread; /* in HEAD */
    uint8_t head[MAGIC_REACH];
} decoded_stream;

/* Puts the stream on top of *S, which is the caller's to close even after a failure. It takes over C. If *S
 * has random access, what is decoded of it is added to BYTES_READ (or NULL). */
recut_status decoded_stream_push(stream **s, coding *c, progress *bytes_read, recut_error *err);

bool stream_is_decoded(const stream *s);

/* Puts back the first bytes, which are at most MAGIC_REACH and all that has been read. */
void decoded_stream_unread(stream *s, slice head);

/* For restart.c. */

/* Sets the leader's limit to the first listed point after AFTER_BIT. A failure becomes the leader's outcome.
 */
void decoded_stream_expect_listed(decoded_stream *d, uint64_t after_bit);

void decoded_stream_forget_pending(decoded_stream *d);

#endif
