/* The public job's functions, fitted to the engine's hooks. */
#ifndef RECUT_API_CALLBACKS_H
#define RECUT_API_CALLBACKS_H

#include "job/job.h"

#include <pthread.h>
#include <recut/job.h>

typedef struct {
    recut_map_function *map;
    recut_reduce_function *reduce[STEP_KINDS];
    void *contexts[STEP_KINDS];

    size_t state_size;
    void (*release_state)(void *state, void *context);
    void *state_context;

    pthread_mutex_t lock;
    recut_task *threads; /* a list, guarded by the lock: each thread uses one for all its tasks */
} callbacks;

/* Refuses a step that has a command too. */
recut_status callbacks_join_plan(callbacks *calls, job_plan *plan, recut_error *err);

/* After the run. */
void callbacks_release_threads(callbacks *calls);

#endif
