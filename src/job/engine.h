/* A job while it runs: what its phases and tasks share. */
#ifndef RECUT_JOB_ENGINE_H
#define RECUT_JOB_ENGINE_H

#include "job/counters.h"
#include "job/output.h"
#include "job/task_log.h"
#include "reader/input_set.h"
#include "shuffle/shuffle.h"

#include <pthread.h>

typedef struct {
    const job_plan *plan;
    const recut_options *options;
    input_set in;
    form form; /* unless keeps_own_bytes */
    bool keeps_own_bytes;
    job_output out;
    shuffle *sorted; /* NULL without reducers */
    size_t map_threads, reduce_threads;
    uint64_t combiner_memory; /* for each */

    cancel_token stopping; /* cancelled by the first failure, or from outside */
    task_log log;
    recut_options reader_options; /* borrow all from the plan's, but warn through the log */

    pthread_mutex_t lock; /* guards all below while tasks run */
    counters *totals;
    recut_error *failure; /* the first, if its code is not RECUT_OK */
} engine;

static inline bool step_passes_through(const job_step *step) {
    return step->command == NULL && step->map == NULL && step->reduce == NULL;
}

/* What a combiner or reducer needs from its shuffle. */
static inline shuffle_output step_reads(const job_step *step) {
    return step->reduce != NULL ? SHUFFLE_PAIRS : step->reads_rests_alone ? SHUFFLE_VALUES : SHUFFLE_LINES;
}

/* Any thread may call these. The first returns STATUS, and stops every task if that is a failure. */
recut_status engine_note(engine *e, recut_status status, const recut_error *err);
recut_status engine_count(engine *e, const counters *more, recut_error *err);

/* The tasks of one phase. */
typedef struct {
    void *context;
    size_t threads;
    /* One call at a time, in sequence. Returns RECUT_END when no task is left. */
    recut_status (*next)(void *context, uint64_t sequence, void **work, recut_error *err);
    /* On several threads at once. OUT, if the phase writes parts, has the sequence as its number until the
     * task changes that. */
    recut_status (*run)(void *context, uint64_t sequence, void *work, part *out, recut_error *err);
    void (*free_work)(void *work); /* or NULL */
    bool writes_parts;
    uint64_t first_turn; /* in the log; that of a task is this plus its sequence */
} phase;

/* Runs them and ends their parts. A failure is noted. */
void engine_run_phase(engine *e, const phase *p);

#endif
