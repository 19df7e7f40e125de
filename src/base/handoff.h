/* A producer on a thread of its own that stays one item ahead of its consumer: a queue of one slot.
 * Items are exchanged, not copied over, so buffers that the consumer is done with go back to the producer. */
#ifndef RECUT_BASE_HANDOFF_H
#define RECUT_BASE_HANDOFF_H

#include "base/cancel_token.h"
#include "base/error.h"

#include <pthread.h>

/* Starts as zeros but for the first five members, and must not move. */
typedef struct {
    recut_status (*produce)(void *context, recut_error *err); /* calls handoff_put for each item */
    void *context;
    void *slot; /* room for one item; whatever it holds after handoff_close is the caller's to free */
    size_t item_size;
    const cancel_token *stopping; /* ends a wait on either side with RECUT_CANCELLED; or NULL */

    bool started;
    pthread_t thread;
    pthread_mutex_t lock; /* guards the slot and all below */
    pthread_cond_t changed;
    bool is_full, closing;
    recut_error outcome; /* its code is RECUT_OK while more may come */
} handoff;

/* Returns 0 or an errno. */
int handoff_start(handoff *h);

/* Waits until the slot is free, and exchanges *ITEM with it. Returns RECUT_END once H is closing. */
recut_status handoff_put(handoff *h, void *item, recut_error *err);

/* Waits for the next item, and exchanges *ITEM with it. After the last comes RECUT_END, or the producer's
 * failure. */
recut_status handoff_take(handoff *h, void *item, recut_error *err);

/* Waits for the producer to return. Safe if it was never started. */
void handoff_close(handoff *h);

/* For the producer: waits until the slot is free, or the taker has gone. */
void handoff_await_taken(handoff *h);

#endif
