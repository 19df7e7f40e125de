#include "job/phases.h"

#include "job/task.h"

#include <inttypes.h>
#include <stdio.h>

static recut_status next_partition(void *context, uint64_t sequence, void **work, recut_error *err) {
    (void)work, (void)err;
    const engine *e = context;
    return sequence < e->options->reducers ? RECUT_OK : RECUT_END;
}

static recut_status reduce_partition(task *t, recut_error *err) {
    TRY(task_open(t, err));
    return task_give_partition(t, t->engine->sorted, t->who.number, err);
}

static recut_status run_reducer(void *context, uint64_t sequence, void *work, part *out, recut_error *err) {
    (void)work;
    char name[40];
    snprintf(name, sizeof name, "reduce task %" PRIu64, sequence);
    task t = {.engine = context,
              .who = {.step = STEP_REDUCE, .number = sequence},
              .turn = FIRST_REDUCE_TURN + sequence,
              .name = name,
              .part = out};
    t.counts.built_in[LAUNCHED_REDUCES] = 1;
    return task_close(&t, reduce_partition(&t, err), err);
}

static void count_sorted(engine *e) {
    uint64_t *counts = e->totals->built_in;
    shuffle_totals sorted = shuffle_totals_of(e->sorted);
    counts[SPILLED_RECORDS] += sorted.spilled_pairs;
    if (step_passes_through(&e->plan->steps[STEP_COMBINE])) {
        counts[MAP_OUTPUT_RECORDS] += sorted.pairs;
        counts[MAP_OUTPUT_BYTES] += sorted.bytes;
    } else {
        counts[COMBINE_OUTPUT_RECORDS] += sorted.pairs;
    }
}

void run_reducers(engine *e) {
    recut_error err;
    if (engine_note(e, shuffle_finish(e->sorted, &err), &err) == RECUT_OK) {
        phase reducers = {e, e->reduce_threads, next_partition, run_reducer, NULL, true, FIRST_REDUCE_TURN};
        engine_run_phase(e, &reducers);
        count_sorted(e);
    }
}
