#include "job/task.h"

#include <assert.h>

#define PASSED_AT_ONCE (128 * KIB)

const task_identity *task_who(const task *t) {
    return &t->who;
}

const char *task_name(const task *t) {
    return t->name;
}

counters *task_counters(task *t) {
    return &t->counts;
}

buffer *task_scratch(task *t) {
    return &t->scratch;
}

const form *task_form(const task *t) {
    return t->engine->keeps_own_bytes ? NULL : &t->engine->form;
}

recut_status task_check_running(const task *t, recut_error *err) {
    return is_cancelled(&t->engine->stopping) ? FAIL_CANCELLED(err) : RECUT_OK;
}

void task_write_to(task *t, shuffle *sorted, size_t partitions, uint64_t sequence) {
    shuffle_begin(sorted, (shuffle_place){sequence, 0}, &t->pairs);
    t->partitions = partitions;
}

static recut_status pass_written(task *t, recut_error *err) {
    TRY(part_write(t->part, buffer_slice(&t->written), err));
    buffer_recycle(&t->written);
    return RECUT_OK;
}

recut_status task_write(task *t, slice bytes, recut_error *err) {
    assert(t->part != NULL);
    t->written_count++;
    TRY(buffer_append(&t->written, bytes.data, bytes.length, err));
    return t->written.length >= PASSED_AT_ONCE ? pass_written(t, err) : RECUT_OK;
}

recut_status task_emit(task *t, uint32_t partition, slice key, slice rest, recut_error *err) {
    if (t->part != NULL) {
        TRY(buffer_append(&t->written, key.data, key.length, err));
        return task_write(t, rest, err);
    }
    size_t target = t->partitions == 1         ? 0
                    : partition == BY_KEY_HASH ? shuffle_partition_of(key, t->partitions)
                                               : partition;
    return shuffle_add(&t->pairs, target, key, rest, err);
}

/* Sums of one byte each, over runs too short to overflow them, are what compilers vectorise best. */
static uint64_t count_lines(slice text) {
    enum { SUM_BYTES = 240 };
    uint64_t count = 0;
    size_t at = 0;
    for (; text.length - at >= SUM_BYTES; at += SUM_BYTES) {
        uint8_t found = 0;
        for (size_t i = 0; i < SUM_BYTES; i++) {
            found = (uint8_t)(found + (text.data[at + i] == '\n'));
        }
        count += found;
    }
    for (; at < text.length; at++) {
        count += text.data[at] == '\n';
    }
    return count;
}

static recut_status take_each_line(task *t, slice lines, recut_error *err) {
    for (size_t at = 0; at < lines.length;) {
        const uint8_t *end = memchr(lines.data + at, '\n', lines.length - at);
        slice line = {lines.data + at, end != NULL ? (size_t)(end - lines.data) - at : lines.length - at};
        TRY(t->step->take_line(t->engine->plan->context, t, line, err));
        at += line.length + 1;
    }
    return RECUT_OK;
}

/* What a command wrote, or what passes through. */
static recut_status take_lines(void *context, slice lines, recut_error *err) {
    task *t = context;
    if (t->step->take_line != NULL) {
        return take_each_line(t, lines, err);
    }
    if (t->part == NULL) {
        return shuffle_add_lines(&t->pairs, lines, err);
    }
    t->written_count += t->command != NULL ? count_lines(lines) : 0;
    return part_write(t->part, lines, err);
}

recut_status task_give_bytes(task *t, slice bytes, recut_error *err) {
    if (bytes.length == 0) {
        return RECUT_OK;
    }
    return t->command != NULL ? command_write(t->command, bytes, err) : take_lines(t, bytes, err);
}

recut_status task_open(task *t, recut_error *err) {
    const job_plan *plan = t->engine->plan;
    t->step = &plan->steps[t->who.step];
    if (t->step->command != NULL) {
        command_plan run = {t->engine, &t->who, t->turn, t->name, &t->counts, take_lines, t};
        return command_start(&run, &t->command, err);
    }
    if (t->step->begin != NULL) {
        TRY(t->step->begin(plan->context, t, err));
    }
    t->begun = true;
    return RECUT_OK;
}

recut_status task_give_records(task *t, const batch *b, size_t from, size_t to, recut_error *err) {
    void *context = t->engine->plan->context;
    TRY(task_check_running(t, err));
    t->counts.built_in[MAP_INPUT_RECORDS] += to - from;
    if (t->step->map != NULL) {
        return t->step->map(context, t, b, from, to, err);
    }
    for (size_t end = to; from < to; from = end, end = to) {
        TRY(t->step->format_records != NULL
                ? t->step->format_records(context, task_form(t), b, from, &end, &t->input, err)
                : form_append(task_form(t), b, from, &end, &t->input, err));
        TRY(task_give_bytes(t, buffer_slice(&t->input), err));
        buffer_recycle(&t->input);
    }
    return RECUT_OK;
}

recut_status task_next_rest(task *t, slice *rest, recut_error *err) {
    TRY(task_check_running(t, err));
    return shuffle_next_value(t->reader, rest, err);
}

static bool writes_what_it_is_given(const job_step *step) {
    return step_passes_through(step) && step->take_line == NULL;
}

static recut_status give_text(task *t, recut_error *err) {
    for (slice text;;) {
        TRY(task_check_running(t, err));
        TRY(shuffle_next_text(t->reader, &text, err));
        TRY(task_give_bytes(t, text, err));
    }
}

static recut_status give_groups(task *t, recut_error *err) {
    for (slice key;;) {
        TRY(task_check_running(t, err));
        TRY(shuffle_next_key(t->reader, &key, err));
        TRY(t->step->reduce(t->engine->plan->context, t, key, err));
    }
}

static recut_status pull_partition(task *t, shuffle *sorted, size_t partition, shuffle_counts *read,
                                   recut_error *err) {
    TRY(shuffle_reader_open(sorted, partition, &t->reader, err));
    recut_status status = t->step->reduce != NULL ? give_groups(t, err) : give_text(t, err);
    *read = shuffle_reader_counts(t->reader);
    shuffle_reader_close(t->reader);
    t->reader = NULL;
    return status;
}

static recut_status pass_to_part(void *context, buffer *text, recut_error *err) {
    task *t = context;
    TRY(task_check_running(t, err));
    return part_take(t->part, text, err);
}

recut_status task_give_partition(task *t, shuffle *sorted, size_t partition, recut_error *err) {
    shuffle_counts read = {0};
    recut_status status =
        t->part != NULL && writes_what_it_is_given(t->step)
            ? shuffle_give_text(sorted, partition, (text_taker){pass_to_part, t}, &read, err)
            : pull_partition(t, sorted, partition, &read, err);
    if (t->who.step == STEP_REDUCE) {
        t->counts.built_in[REDUCE_INPUT_GROUPS] = read.keys;
        t->counts.built_in[REDUCE_INPUT_RECORDS] = read.pairs;
    }
    return status == RECUT_END ? RECUT_OK : status;
}

/* Pairs are counted by the shuffle that takes them. */
static void count_written(task *t) {
    uint64_t *counts = t->counts.built_in;
    bool maps = t->who.step == STEP_MAP;
    bool as_given = writes_what_it_is_given(t->step);
    counts[maps ? MAP_OUTPUT_RECORDS : REDUCE_OUTPUT_RECORDS] =
        as_given ? counts[maps ? MAP_INPUT_RECORDS : REDUCE_INPUT_RECORDS] : t->written_count;
}

static recut_status complete(task *t, recut_error *err) {
    if (t->command != NULL) {
        TRY(command_finish(t->command, err));
    }
    if (t->part != NULL) {
        count_written(t);
    }
    TRY(t->part != NULL ? pass_written(t, err) : shuffle_flush(&t->pairs, err));
    return engine_count(t->engine, &t->counts, err);
}

recut_status task_close(task *t, recut_status so_far, recut_error *err) {
    recut_status status = so_far;
    if (t->begun && t->step->end != NULL) {
        status = t->step->end(t->engine->plan->context, t, status, err);
    }
    /* The others are told before this command is given time to stop. */
    status = engine_note(t->engine, status == RECUT_OK ? complete(t, err) : status, err);
    command_free(t->command);
    shuffle_writer_free(&t->pairs);
    buffer_free(&t->written);
    buffer_free(&t->input);
    buffer_free(&t->scratch);
    counters_free(&t->counts);
    return status;
}
