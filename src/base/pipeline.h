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
 */
recut_status pipeline_run(const pipeline *plan, recut_error *err);

/* Calls TASK for each index below COUNT, starting them in order on up to THREADS threads, until one fails. */
recut_status parallel_each(size_t threads, size_t count,
                           recut_status (*task)(void *context, size_t index, recut_error *err), void *context,
                           recut_error *err);

#endif
