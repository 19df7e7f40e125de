#include "hadoop_streaming/steps.h"

#include "base/platform/byte_order.h"
#include "fields/one_line.h"
#include "hadoop_streaming/aggregate_step.h"
#include "job/task.h"
#include "shuffle/key_order.h"

/* Where pairs are sorted by their keys, a pair's rest is the tail of the line that it will become.
 * Otherwise the rest is that whole line. */
static bool sorts_by_key(const settings *s) {
    return s->order.specs.length == 0 && !settings_keys_are_numbers(s);
}

/* For whatever reads the pairs that STEP gives. */
static const line_writer *writer_after(const settings *s, step_kind step) {
    bool is_piped =
        s->commands[STEP_REDUCE] != NULL || (step == STEP_MAP && s->commands[STEP_COMBINE] != NULL);
    return is_piped ? &s->reduce_input : &s->part;
}

static recut_status write_pair(const settings *s, task *t, text_pair pair, recut_error *err) {
    buffer *line = task_scratch(t);
    line->length = 0;
    TRY(pair_append_line(&s->part, pair, line, err));
    return task_write(t, buffer_slice(line), err);
}

/* NUMBER is NULL unless the key spells one. A LongWritable hashes to its low bits. */
static recut_status choose_partition(const settings *s, task *t, slice key, const uint64_t *number,
                                     uint32_t *partition, recut_error *err) {
    *partition = 0;
    if (s->reducers > 1 && s->partitions_by_fields) {
        return key_fields_partition(&s->partition, key, s->reducers, task_scratch(t), partition, err);
    }
    if (s->reducers > 1) {
        uint32_t hash = number != NULL ? (uint32_t)*number : hadoop_hash(1, key);
        *partition = (uint32_t)hadoop_partition(hash, s->reducers);
    }
    return RECUT_OK;
}

/* Takes what a mapper or a combiner gives. */
static recut_status emit_pair(const settings *s, task *t, text_pair pair, const uint64_t *number,
                              recut_error *err) {
    if (s->reducers == 0) {
        return write_pair(s, t, pair, err);
    }
    uint32_t partition = 0;
    TRY(choose_partition(s, t, pair.key, number, &partition, err));
    const line_writer *writer = writer_after(s, task_who(t)->step);
    buffer *out = task_scratch(t);
    out->length = 0;
    if (sorts_by_key(s) && !s->aggregates) {
        TRY(pair_append_tail(writer, pair.value, out, err));
        return task_emit(t, partition, pair.key, buffer_slice(out), err);
    }
    TRY(number != NULL ? buffer_append(out, &(uint64_t){big_endian64(*number)}, sizeof *number, err)
                       : key_fields_encode(&s->order, pair.key, out, err));
    if (s->aggregates) {
        return aggregate_step_emit(t, partition, pair, out, err);
    }
    size_t line = out->length;
    TRY(pair_append_line(writer, pair, out, err));
    return task_emit(t, partition, (slice){out->data, line}, (slice){out->data + line, out->length - line},
                     err);
}

/* The engine cuts at LF; Hadoop also cuts at a lone CR, and takes CRLF as one line end. */
static recut_status take_line(void *context, task *t, slice line, recut_error *err) {
    const settings *s = context;
    step_kind step = task_who(t)->step;
    size_t at = 0;
    do {
        const uint8_t *cr = memchr(line.data + at, '\r', line.length - at);
        slice piece = {line.data + at, (cr != NULL ? (size_t)(cr - line.data) : line.length) - at};
        text_pair pair = pair_from_line(step == STEP_MAP ? &s->map_output : &s->reduce_output, piece);
        TRY(step == STEP_REDUCE ? write_pair(s, t, pair, err) : emit_pair(s, t, pair, NULL, err));
        at += piece.length + 1;
    } while (at < line.length);
    return RECUT_OK;
}

/* Records of one batch on their way to a mapper command's input, or with no command to the task. */
typedef struct {
    const settings *settings;
    const batch *batch;
    task *task;
    buffer *input;
    line_finder lines;
    buffer digits; /* working space */
} record_run;

static uint64_t number_of(record_run *run, size_t index) {
    const settings *s = run->settings;
    const batch *b = run->batch;
    if (s->keys_by_line) {
        return batch_line_at(b, b->spans[index].begin, &run->lines);
    }
    /* Hadoop counts a byte-order mark into the first record. */
    uint64_t offset = b->start.offset + b->spans[index].begin;
    bool is_first = offset == b->input->start.offset && b->input->framing.options->skip == 0;
    return is_first && settings_read_as_hadoop(s) ? 0 : offset;
}

static recut_status give_record(record_run *run, size_t index, slice value, recut_error *err) {
    const settings *s = run->settings;
    bool is_keyed = s->format == FORMAT_KEY_VALUE;
    text_pair pair = is_keyed ? pair_from_line(&s->key_value, value) : (text_pair){.value = value};
    uint64_t number = 0;
    if (!is_keyed && (run->input == NULL || !s->map_input.omits_key)) {
        number = number_of(run, index);
        run->digits.length = 0;
        TRY(append_decimal(number, &run->digits, err));
        pair.key = buffer_slice(&run->digits);
    }
    return run->input != NULL ? pair_append_line(&s->map_input, pair, run->input, err)
                              : emit_pair(s, run->task, pair, is_keyed ? NULL : &number, err);
}

/* It stops where the form does, and lowers *TO to there. */
static recut_status give_records(record_run *run, const form *f, size_t from, size_t *to, recut_error *err) {
    formatted_records formatted = {.end = *to};
    recut_status status = f != NULL ? form_format(f, run->batch, from, *to, &formatted, err) : RECUT_OK;
    *to = formatted.end;
    for (size_t i = from; status == RECUT_OK && i < *to; i++) {
        status = give_record(run, i,
                             f != NULL ? formatted_record(&formatted, i) : batch_record(run->batch, i), err);
    }
    buffer_free(&run->digits);
    formatted_records_free(&formatted);
    return status;
}

static recut_status format_for_mapper(void *context, const form *f, const batch *b, size_t from, size_t *to,
                                      buffer *out, recut_error *err) {
    record_run run = {.settings = context, .batch = b, .input = out};
    return give_records(&run, f, from, to, err);
}

static recut_status map_identity(void *context, task *t, const batch *b, size_t from, size_t to,
                                 recut_error *err) {
    record_run run = {.settings = context, .batch = b, .task = t};
    for (size_t end = to; from < to; from = end, end = to) {
        TRY(give_records(&run, task_form(t), from, &end, err));
    }
    return RECUT_OK;
}

void steps_choose(const settings *s, job_step steps[STEP_KINDS]) {
    steps[STEP_MAP] = s->commands[STEP_MAP] != NULL
                          ? (job_step){.format_records = format_for_mapper, .take_line = take_line}
                          : (job_step){.map = map_identity};
    if (s->commands[STEP_COMBINE] != NULL) {
        steps[STEP_COMBINE] = (job_step){.reads_rests_alone = !sorts_by_key(s), .take_line = take_line};
    }
    if (s->aggregates) {
        steps[STEP_REDUCE] = aggregate_step;
    } else if (s->reducers > 0) {
        steps[STEP_REDUCE] = (job_step){.reads_rests_alone = !sorts_by_key(s),
                                        .take_line = s->commands[STEP_REDUCE] != NULL ? take_line : NULL};
    }
}
