/* Writes that leave an ordered stage. The stage only settles where its bytes go. Its thread writes them once
 * it has passed on the turn, while other threads take later items through the stage. */
#ifndef RECUT_BASE_DEFERRED_WRITE_H
#define RECUT_BASE_DEFERRED_WRITE_H

#include "base/bytes.h"

/* Several threads call it at once. The context must outlast the pool's run. */
typedef struct {
    recut_status (*write)(void *context, uint64_t offset, slice bytes, recut_error *err);
    void *context;
} offset_writer;

/* Writes HEAD, which is short and is copied, at OFFSET, and BODY after it. BODY is left empty, and may have
 * been exchanged for another buffer. A failure that comes after the call stops the pool at the stage's item.
 *
 * Only the last write of a stage's call waits, so a thread holds one body at most. Outside an ordered stage
 * none does. */
recut_status write_after_turn(offset_writer to, uint64_t offset, slice head, buffer *body, recut_error *err);

/* Makes this thread's write now, if one waits. */
recut_status write_before_turn_ends(recut_error *err);

/* The rest is for the pool, which has one of these for each thread. It starts as all zeros. */
typedef struct {
    offset_writer to; /* zeros while nothing waits */
    uint64_t offset;
    buffer head, body;
} deferred_write;

/* From now on this thread's writes wait in W or, if it is NULL, nowhere. Returns where they did before. */
deferred_write *deferred_write_use(deferred_write *w);

static inline bool deferred_write_waits(const deferred_write *w) {
    return w->to.write != NULL;
}

/* Makes the write that waits, if one does. */
recut_status deferred_write_finish(deferred_write *w, recut_error *err);

void deferred_write_free(deferred_write *w);

#endif
