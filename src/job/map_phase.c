#include "job/phases.h"

#include "base/escape.h"
#include "job/split_queue.h"
#include "job/task.h"

#include <inttypes.h>
#include <poll.h>
#include <stdio.h>

#define COMBINER_OF "the combiner of "

typedef struct {
    engine *engine;
    split_queue *splits;
    _Atomic uint64_t long_record_memory; /* that the running mappers may need */
} map_phase;

typedef struct {
    map_phase *phase;
    map_input *split;
    uint64_t sequence;
    char combiner_name[sizeof(escaped_text) + 200]; /* the mapper's name is the end of it */
    task task;
} mapper;

static void name_tasks(mapper *m) {
    const map_input *s = m->split;
    snprintf(m->combiner_name, sizeof m->combiner_name,
             COMBINER_OF "map task %" PRIu64 " (%s, records %" PRIu64 "-%" PRIu64 ", bytes %" PRIu64
                         "-%" PRIu64 ")",
             s->bounds.number, ESCAPED(s->input.name), s->count > 0 ? s->first_number : 0,
             s->first_number + s->count - 1, s->first_offset, s->end_offset);
}

static void prepare_task(mapper *m, step_kind step) {
    const map_input *s = m->split;
    task_identity who = {step, s->bounds.number, &s->input, s->bounds};
    if (s->input.random_access && who.bounds.start <= s->input.size) {
        who.bounds.end = min_size(who.bounds.end, s->input.size);
    }
    const char *name = m->combiner_name + (step == STEP_MAP ? strlen(COMBINER_OF) : 0);
    m->task = (task){.engine = m->phase->engine, .who = who, .turn = m->sequence, .name = name};
}

static recut_status give_records(void *context, const batch *b, size_t from, size_t to, recut_error *err) {
    mapper *m = context;
    TRY(task_give_records(&m->task, b, from, to, err));
    split_queue_note_mapped(m->phase->splits, b->spans[to - 1].end - b->spans[from].begin, to - from);
    return RECUT_OK;
}

static recut_status map_split(mapper *m, recut_error *err) {
    TRY(task_open(&m->task, err));
    TRY(task_give_bytes(&m->task, buffer_slice(&m->split->heading), err));
    return map_input_read(m->split, &m->phase->engine->in.config, give_records, m, err);
}

static recut_status combine_pairs(task *t, shuffle *mapped, recut_error *err) {
    TRY(task_open(t, err));
    return task_give_partition(t, mapped, 0, err);
}

static recut_status map_and_combine(mapper *m, shuffle *mapped, recut_error *err) {
    engine *e = m->phase->engine;
    task_write_to(&m->task, mapped, 1, 0);
    TRY(task_close(&m->task, map_split(m, err), err));
    TRY(shuffle_finish(mapped, err));
    shuffle_totals made = shuffle_totals_of(mapped);
    if (made.pairs == 0) {
        return RECUT_OK;
    }
    prepare_task(m, STEP_COMBINE);
    uint64_t *counts = m->task.counts.built_in;
    counts[MAP_OUTPUT_RECORDS] = counts[COMBINE_INPUT_RECORDS] = made.pairs;
    counts[MAP_OUTPUT_BYTES] = made.bytes;
    counts[SPILLED_RECORDS] = made.spilled_pairs;
    task_write_to(&m->task, e->sorted, e->options->reducers, m->sequence);
    return task_close(&m->task, combine_pairs(&m->task, mapped, err), err);
}

/* The combiner sees all of one mapper's output at once, so what it makes does not depend on memory. */
static recut_status map_through_combiner(mapper *m, recut_error *err) {
    engine *e = m->phase->engine;
    shuffle_plan plan = {.output = step_reads(&e->plan->steps[STEP_COMBINE]),
                         .partitions = 1,
                         .threads = 1,
                         .memory = e->combiner_memory,
                         .tmp = options_tmp(e->options),
                         .cancel = &e->stopping};
    shuffle *mapped = NULL;
    TRY(shuffle_open(&plan, &mapped, err));
    recut_status status = map_and_combine(m, mapped, err);
    shuffle_close(mapped);
    return status;
}

static recut_status map_to_output(void *context, uint64_t sequence, void *work, part *out, recut_error *err) {
    mapper m = {.phase = context, .split = work, .sequence = sequence};
    engine *e = m.phase->engine;
    name_tasks(&m);
    prepare_task(&m, STEP_MAP);
    if (out != NULL) {
        out->number = m.split->bounds.number;
        m.task.part = out;
    } else if (step_passes_through(&e->plan->steps[STEP_COMBINE])) {
        task_write_to(&m.task, e->sorted, e->options->reducers, sequence);
    } else {
        return map_through_combiner(&m, err);
    }
    return task_close(&m.task, map_split(&m, err), err);
}

/* A long record is framed, formatted, and held again as the mapper's output, all beyond the usual buffers. */
static uint64_t long_record_memory(const map_input *s) {
    enum { COPIES = 4 };
    return s->longest_batch > MIB ? COPIES * (uint64_t)s->longest_batch : 0;
}

static recut_status run_mapper(void *context, uint64_t sequence, void *work, part *out, recut_error *err) {
    recut_status status = map_to_output(context, sequence, work, out, err);
    ((map_phase *)context)->long_record_memory -= long_record_memory(work);
    return status;
}

/* Mappers of long records run together only as far as memory allows. */
static recut_status await_memory(map_phase *mapping, uint64_t needed, recut_error *err) {
    enum { PAUSE_MS = 2 };
    uint64_t memory = needed > 0 ? options_memory(mapping->engine->options) : UINT64_MAX;
    while (mapping->long_record_memory > memory - min_size(memory, needed)) {
        if (is_cancelled(&mapping->engine->stopping)) {
            return FAIL_CANCELLED(err);
        }
        poll(NULL, 0, PAUSE_MS);
    }
    mapping->long_record_memory += needed;
    return RECUT_OK;
}

static recut_status next_split(void *context, uint64_t sequence, void **work, recut_error *err) {
    (void)sequence;
    map_phase *mapping = context;
    map_input *next = NULL;
    recut_status status = split_queue_next(mapping->splits, &next, err);
    *work = next;
    return status == RECUT_OK ? await_memory(mapping, long_record_memory(next), err) : status;
}

static void free_input(void *work) {
    map_input_free(work);
}

void run_mappers(engine *e) {
    map_phase mapping = {.engine = e};
    recut_error err;
    if (engine_note(e, split_queue_start(e, &mapping.splits, &err), &err) == RECUT_OK) {
        phase mappers = {&mapping, e->map_threads, next_split, run_mapper, free_input, e->sorted == NULL, 0};
        engine_run_phase(e, &mappers);
        split_queue_close(mapping.splits);
    }
}
