/* The pull adapter: a reading that pushes its results runs on a thread of its own, and the caller takes them
 * one at a time. It serves the public batch reader and the streams of tables. */
#ifndef RECUT_READER_PULLER_H
#define RECUT_READER_PULLER_H

#include "base/handoff.h"

/* Starts as zeros, and must not move once puller_init has been called. */
typedef struct {
    /* Make this the cancel token of the options that the reading uses: closing then ends it promptly. */
    cancel_token stopping;
    handoff queue;
    recut_error outcome; /* its code is RECUT_OK until puller_next has given the end or a failure */
} puller;

/* READ is started by the first puller_next, and calls puller_put for each item. SLOT is room for the one
 * item that waits between the two sides. Cancelling CANCEL, which may be NULL, ends both. */
void puller_init(puller *p, recut_status (*read)(void *context, recut_error *err), void *context, void *slot,
                 size_t item_size, const cancel_token *cancel);

/* Waits for the slot to be free, and exchanges *ITEM with it: so *ITEM becomes one that the taker is done
 * with, or what the slot started as. After a failure *ITEM is as it was. */
recut_status puller_put(puller *p, void *item, recut_error *err);

/* Exchanges *ITEM with the next one. After the last comes RECUT_END or READ's failure; its thread has then
 * ended, and later calls return the same. */
recut_status puller_next(puller *p, void *item, recut_error *err);

/* Stops the reading and waits for it. What the slot holds is then the caller's to free. Safe on all zeros. */
void puller_close(puller *p);

#endif
