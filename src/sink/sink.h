/* Where output goes: a descriptor, or a file that appears only when it is complete; compressed if asked. */
#ifndef RECUT_SINK_SINK_H
#define RECUT_SINK_SINK_H

#include "base/bytes.h"
#include "base/cancel_token.h"
#include "codec/codec.h"

static inline bool is_standard_output(const char *path) {
    return path == NULL || strcmp(path, "-") == 0;
}

typedef struct sink sink; /* one thread at a time */

/* Stages PATH, which it replaces on commit; a device or a named pipe is written directly. NULL or "-" is
 * standard output. The suffix of PATH chooses the codec. A wait on a full pipe ends with RECUT_CANCELLED once
 * STOPPING (or NULL) is cancelled. */
recut_status sink_open(const char *path, const cancel_token *stopping, sink **opened, recut_error *err);

/* Takes over FD, even if it fails. NAME is for messages, and is copied. */
recut_status sink_adopt(int fd, const char *name, codec compression, sink **opened, recut_error *err);

/* The same for a regular file that holds SIZE bytes, after which it goes on. */
recut_status sink_resume(int fd, uint64_t size, const char *name, codec compression, sink **opened,
                         recut_error *err);

/* If STATUS is RECUT_OK, ends the codec and closes the file, but does not sync it. Frees S, and returns the
 * outcome. */
recut_status sink_suspend(sink *s, recut_status status, recut_error *err);

/* Whether nobody sees what is written until the commit. */
bool sink_is_staged(const sink *s);

bool sink_is_terminal(const sink *s);

/* Lets it compress on several threads, with about MEMORY for their chunks. Call it before the first write. */
void sink_use_threads(sink *s, size_t threads, uint64_t memory);

/* Gathers small writes. A closed pipe is RECUT_IO with os_errno EPIPE. */
recut_status sink_write(sink *s, const void *bytes, size_t length, recut_error *err);

/* The same, but TEXT is left empty, and may have been exchanged for another buffer. Called from an ordered
 * stage, it writes to a regular file after the stage's turn, so the sink must outlast the pool's run. */
recut_status sink_take(sink *s, buffer *text, recut_error *err);

/* Passes on what has been gathered, if the sink is not compressed. */
recut_status sink_flush(sink *s, recut_error *err);

/* Waits until the disk has all that has reached the file, by whichever sink. */
recut_status sink_sync(sink *s, recut_error *err);

/* Ends the codec, flushes and syncs: all that is slow, for a caller that has several outputs to publish. */
recut_status sink_finish(sink *s, recut_error *err);

/* Finishes it if need be. A file is then closed and published, unless STOPPING has been cancelled by then. */
recut_status sink_commit(sink *s, recut_error *err);

/* A staged file that was not committed leaves no trace. */
void sink_free(sink *s);

#endif
