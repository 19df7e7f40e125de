#include "job/engine.h"

#include "base/pipeline.h"

/* How far tasks may run ahead of the one whose output is due; each that waits may hold a temporary file. */
enum { TASKS_PER_THREAD = 4 };

recut_status engine_note(engine *e, recut_status status, const recut_error *err) {
    if (status > RECUT_END) {
        pthread_mutex_lock(&e->lock);
        if (e->failure->code == RECUT_OK) {
            *e->failure = *err;
        }
        pthread_mutex_unlock(&e->lock);
        e->stopping.cancelled = true;
    }
    return status;
}

recut_status engine_count(engine *e, const counters *more, recut_error *err) {
    pthread_mutex_lock(&e->lock);
    recut_status status = counters_merge(e->totals, more, err);
    pthread_mutex_unlock(&e->lock);
    return status;
}

typedef struct {
    engine *engine;
    const phase *phase;
    uint64_t next_sequence;
} schedule;

typedef struct {
    uint64_t sequence;
    void *work;
    part out;
} slot;

static void free_work(const phase *p, slot *s) {
    if (p->free_work != NULL) {
        p->free_work(s->work);
    }
    s->work = NULL;
}

static void empty_slot(void *context, void *item) {
    const schedule *plan = context;
    slot *s = item;
    free_work(plan->phase, s);
    part_free(&s->out);
}

static recut_status take_task(void *context, void *item, recut_error *err) {
    schedule *plan = context;
    slot *s = item;
    s->sequence = plan->next_sequence++;
    if (is_cancelled(&plan->engine->stopping)) {
        return FAIL_CANCELLED(err);
    }
    const phase *p = plan->phase;
    TRY(engine_note(plan->engine, p->next(p->context, s->sequence, &s->work, err), err));
    return engine_note(plan->engine, task_log_begin(&plan->engine->log, p->first_turn + s->sequence, err),
                       err);
}

static recut_status run_task(void *context, void *item, recut_error *err) {
    const schedule *plan = context;
    const phase *p = plan->phase;
    slot *s = item;
    s->out = part_begin(&plan->engine->out, s->sequence, s->sequence);
    recut_status status = p->run(p->context, s->sequence, s->work, p->writes_parts ? &s->out : NULL, err);
    free_work(p, s);
    if (status != RECUT_OK && status != RECUT_CANCELLED) {
        task_log_fail(&plan->engine->log, p->first_turn + s->sequence, STEP_MAP);
    }
    task_log_end(&plan->engine->log, p->first_turn + s->sequence);
    return engine_note(plan->engine, status, err);
}

static recut_status end_part(void *context, void *item, recut_error *err) {
    const schedule *plan = context;
    slot *s = item;
    recut_status status = part_end(&s->out, err);
    part_free(&s->out);
    return engine_note(plan->engine, status, err);
}

void engine_run_phase(engine *e, const phase *p) {
    bool in_order = p->writes_parts && e->out.standard != NULL;
    const pipeline_stage stages[] = {{take_task, true}, {run_task, false}, {end_part, in_order}};
    /* The threads that run no task are there to compress. */
    bool compresses = p->writes_parts && e->out.compression != CODEC_NONE;
    e->out.threads_per_part = (e->map_threads + p->threads - 1) / p->threads;
    e->out.memory_per_part = options_memory(e->options) / p->threads;
    schedule plan = {e, p, 0};
    pipeline tasks = {.stages = stages,
                      .stage_count = p->writes_parts ? 3 : 2,
                      .context = &plan,
                      .threads = compresses ? e->map_threads : p->threads,
                      .window = p->threads * (in_order ? TASKS_PER_THREAD : 1),
                      .item_size = sizeof(slot),
                      .free_item = empty_slot};
    recut_error err;
    engine_note(e, pipeline_run(&tasks, &err), &err);
}
