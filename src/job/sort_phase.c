#include "job/phases.h"

typedef struct {
    engine *engine;
    split_bounds counted; /* the last split of this file that was */
} sort_phase;

typedef struct {
    buffer lines;
    shuffle_writer pairs;
} sort_scratch;

static recut_status add_batch(void *context, const batch *b, void *scratch, recut_error *err) {
    const engine *e = ((const sort_phase *)context)->engine;
    sort_scratch *s = scratch;
    if (b->count == 0) {
        return RECUT_OK;
    }
    shuffle_begin(e->sorted, (shuffle_place){b->input->ordinal, b->start.number}, &s->pairs);
    for (size_t from = 0, to = b->count; from < b->count; from = to, to = b->count) {
        TRY(form_append(&e->form, b, from, &to, &s->lines, err));
        TRY(shuffle_add_lines(&s->pairs, buffer_slice(&s->lines), err));
        buffer_recycle(&s->lines);
    }
    return shuffle_flush(&s->pairs, err);
}

/* The counters are those that mappers would have given. */
static recut_status count_batch(void *context, const batch *b, void *scratch, recut_error *err) {
    (void)scratch, (void)err;
    sort_phase *sorting = context;
    uint64_t *counts = sorting->engine->totals->built_in;
    uint64_t size = sorting->engine->options->split_size;
    for (size_t at = 0; (at = split_end_in(sorting->counted, b, at)) < b->count;) {
        sorting->counted =
            split_holding(b->start.offset + batch_whole_record(b, at).begin, size, counts[LAUNCHED_MAPS]++);
    }
    counts[MAP_INPUT_RECORDS] += b->count;
    if (b->last) {
        counts[BYTES_READ] += b->start.offset + b->length;
        sorting->counted = (split_bounds){0};
    }
    return RECUT_OK;
}

static void free_scratch(void *context, void *scratch) {
    (void)context;
    sort_scratch *s = scratch;
    buffer_free(&s->lines);
    shuffle_writer_free(&s->pairs);
}

void run_sort_without_mappers(engine *e) {
    sort_phase sorting = {.engine = e};
    consumer use = {.context = &sorting,
                    .work = add_batch,
                    .commit = count_batch,
                    .scratch_size = sizeof(sort_scratch),
                    .free_scratch = free_scratch,
                    .threads = e->map_threads};
    recut_error err;
    engine_note(e, input_set_read(&e->in, &use, &err), &err);
}
