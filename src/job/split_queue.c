#include "job/split_queue.h"

#include "base/handoff.h"
#include "base/os.h"

#include <stdlib.h>

struct split_queue {
    engine *engine;
    file_origin *origins; /* taken first, since the reading opens files well ahead of their splits */

    /* The reading's alone. */
    map_input *open;
    uint64_t split_count, splits_before_file, bytes_read, planned_bytes;
    form_heading heading;
    recut_error failure;

    _Atomic uint64_t mapped_bytes;
    atomic_bool shows_mapping;

    handoff queue;
    map_input *ready; /* its slot */
};

static recut_status hand_over(split_queue *p, recut_error *err) {
    p->planned_bytes += p->open->end_offset - p->open->first_offset;
    task_log_pass_split(&p->engine->log);
    return handoff_put(&p->queue, &p->open, err);
}

recut_status split_queue_next(split_queue *p, map_input **next, recut_error *err) {
    *next = NULL;
    return handoff_take(&p->queue, next, err);
}

/* Each command reads a header. Records that pass through have one for each output, and none to be sorted. */
static recut_status add_heading(split_queue *p, recut_error *err) {
    const engine *e = p->engine;
    const job_step *map = &e->plan->steps[STEP_MAP];
    if (map->map != NULL || map->format_records != NULL || (map->command == NULL && e->sorted != NULL)) {
        return RECUT_OK;
    }
    if (map->command != NULL || e->out.folder != NULL) {
        form_heading_free(&p->heading);
        p->heading = (form_heading){0};
    }
    return form_append_heading(&e->form, &p->open->input, &p->heading, &p->open->heading, err);
}

static recut_status open_split(split_queue *p, const batch *b, size_t from, recut_error *err) {
    const engine *e = p->engine;
    TRY(map_input_make(b, from, p->origins[b->input->ordinal], &p->open, err));
    uint64_t offset = b->count > 0 ? b->start.offset + batch_whole_record(b, from).begin : 0;
    p->open->bounds = split_holding(offset, e->options->split_size, p->split_count++);
    if (e->plan->place_split != NULL) {
        e->plan->place_split(e->plan->context, b->input, offset, &p->open->bounds);
    }
    return add_heading(p, err);
}

/* Whether no record at or after OFFSET can join the open split. */
static bool is_complete(const split_queue *p, uint64_t offset) {
    return p->open != NULL && offset >= p->open->bounds.end;
}

static recut_status assign_records(split_queue *p, const batch *b, recut_error *err) {
    line_finder lines = {0};
    for (size_t from = 0; from < b->count;) {
        if (is_complete(p, b->start.offset + batch_whole_record(b, from).begin)) {
            TRY(hand_over(p, err));
        }
        if (p->open == NULL) {
            TRY(open_split(p, b, from, err));
        }
        map_input *s = p->open;
        size_t to = split_end_in(s->bounds, b, batch_after_record(b, from));
        TRY(map_input_add(s, b, from, to, &lines, err));
        from = to;
    }
    return RECUT_OK;
}

static recut_status take_batch(void *context, const batch *b, void *scratch, recut_error *err) {
    (void)scratch;
    split_queue *p = context;
    uint64_t end = b->start.offset + b->length;
    TRY(assign_records(p, b, err));
    if (b->last) {
        if (p->split_count == p->splits_before_file && p->engine->plan->maps_empty_files) {
            TRY(open_split(p, b, 0, err));
        }
        p->splits_before_file = p->split_count;
        p->bytes_read += end;
    }
    if (!is_complete(p, b->last ? UINT64_MAX : end)) {
        return RECUT_OK;
    }
    return hand_over(p, err);
}

/* Where mappers print, the records before a bad one are still mapped, so that what was printed does not
 * depend on timing. Anywhere else their work would be thrown away. */
static void wind_down(split_queue *p) {
    engine *e = p->engine;
    recut_error ignored;
    if (p->failure.code != RECUT_BAD_RECORD || e->sorted != NULL || e->out.folder != NULL) {
        engine_note(e, p->failure.code, &p->failure);
    } else if (p->open != NULL) {
        hand_over(p, &ignored);
    }
}

/* A failure is kept from the queue, where it would stop the mappers at once. */
static recut_status read_inputs(void *context, recut_error *err) {
    (void)err;
    split_queue *p = context;
    engine *e = p->engine;
    consumer use = {.context = p, .commit = take_batch, .threads = e->map_threads, .stopping = &e->stopping};
    p->failure.code = input_set_read(&e->in, &use, &p->failure);
    if (p->failure.code != RECUT_OK) {
        wind_down(p);
    } else if (p->planned_bytes > p->mapped_bytes) {
        progress_begin_phase(e->options->progress, "mapping", p->planned_bytes - p->mapped_bytes);
        p->shows_mapping = true;
    }
    return RECUT_OK;
}

void split_queue_note_mapped(split_queue *p, uint64_t bytes, uint64_t records) {
    if (p->shows_mapping) {
        progress_advance(p->engine->options->progress, bytes, records);
    } else {
        p->mapped_bytes += bytes;
    }
}

static recut_status start_reading(split_queue *p, recut_error *err) {
    const listing *files = &p->engine->in.files;
    p->origins = os_calloc(files->count + 1, sizeof(file_origin));
    if (p->origins == NULL) {
        return FAIL_MEMORY(err);
    }
    for (size_t i = 0; i < files->count; i++) {
        p->origins[i] = file_origin_of(files->paths[i]);
    }
    int fault = handoff_start(&p->queue);
    return fault == 0 ? RECUT_OK : FAIL_OS(err, fault, "cannot start a thread to read the input");
}

static void split_queue_free(split_queue *p) {
    free(p->origins);
    map_input_free(p->open);
    map_input_free(p->ready);
    form_heading_free(&p->heading);
    free(p);
}

recut_status split_queue_start(engine *e, split_queue **started, recut_error *err) {
    split_queue *p = os_malloc(sizeof *p);
    if (p == NULL) {
        return FAIL_MEMORY(err);
    }
    *p = (split_queue){.engine = e,
                       .queue = {.produce = read_inputs,
                                 .context = p,
                                 .slot = &p->ready,
                                 .item_size = sizeof(map_input *),
                                 .stopping = &e->stopping}};
    recut_status status = start_reading(p, err);
    if (status != RECUT_OK) {
        split_queue_free(p);
        return status;
    }
    *started = p;
    return RECUT_OK;
}

void split_queue_close(split_queue *p) {
    handoff_close(&p->queue);
    engine_note(p->engine, p->failure.code, &p->failure);
    p->engine->totals->built_in[BYTES_READ] += p->bytes_read;
    p->engine->totals->built_in[LAUNCHED_MAPS] += p->split_count;
    split_queue_free(p);
}
