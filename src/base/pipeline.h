/* The ordered worker pool. Items pass through stages; an ordered stage takes them one at a time, in the order
 * in which the first stage made them, and any other takes several at once. */
#ifndef RECUT_BASE_PIPELINE_H
#define RECUT_BASE_PIPELINE_H

#include "base/cancel_token.h"
#include "base/error.h"

enum { PIPELINE_MOST_STAGES = 8 };

typedef struct {
    recut_status (*run)(void *context, void *item, recut_error *err);
    bool ordered; /* the first stage always is */
} pipeline_stage;

typedef struct {
    const pipeline_stage *stages;
    size_t stage_count;
    void *context;
    size_t threads;   /* the caller's is one of them; the others start when there is work for them */
    size_t window;    /* the most items under way at once */
    size_t item_size; /* items start as zeros and are reused as they were left */
    void (*free_item)(void *context, void *item); /* may be NULL */
    cancel_token *stopping; /* may be NULL; cancelled once the outcome is known, to end stages that wait */
} pipeline;

/* Runs until a stage returns anything but RECUT_OK. Earlier items then still pass through every stage and
 * later ones are dropped, so the outcome is that of the earliest item that stopped; RECUT_END counts as
 * success. The first stage returns RECUT_END when it has no more to make.
 * If the last stage is ordered, an item's warnings wait for it, so those of a dropped item are never given.
 * An ordered stage but the first may leave a write for after its turn (base/deferred_write.h).
 */
recut_status pipeline_run(const pipeline *plan, recut_error *err);

/* Calls TASK for each index below COUNT, starting them in order on up to THREADS threads, until one fails. */
recut_status parallel_each(size_t threads, size_t count,
                           recut_status (*task)(void *context, size_t index, recut_error *err), void *context,
                           recut_error *err);

/* Work that a stage leaves to whichever thread of its pool has nothing else to do. Its owner may read POOL,
 * and STATE while POOL is NULL. Until the pool's run is over, only the threads of that pool may use it. */
typedef struct side_task {
    void (*run)(struct side_task *task);
    enum { SIDE_TASK_DONE, SIDE_TASK_WAITING, SIDE_TASK_RUNNING } state;
    bool is_due;
    struct pool *pool; /* from its offer until it is awaited or withdrawn, or the pool's run is over */
    struct side_task *next;
} side_task;

/* Outside a pool, the task just waits for its owner. */
void side_task_offer(side_task *task, void (*run)(side_task *task));

/* The same for work that the stage is sure to await. It goes before new items and ordered stages, or a
 * busy pool would leave it to its owner, who holds up an ordered stage. */
void side_task_offer_due(side_task *task, void (*run)(side_task *task));

/* Runs it, unless another thread has begun to; then it runs other side tasks until that one is done. */
void side_task_await(side_task *task);

/* Awaits the first of the COUNT tasks that AT gives. If no pool is left to run it, they are all run now, on
 * THREADS. */
recut_status side_task_await_first(size_t threads, size_t count, side_task *(*at)(void *owner, size_t index),
                                   void *owner, recut_error *err);

/* Returns once no thread is running it, or ever will. Safe on all zeros. */
void side_task_withdraw(side_task *task);

#endif
