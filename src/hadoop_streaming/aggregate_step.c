#include "hadoop_streaming/aggregate_step.h"

#include "hadoop_streaming/aggregate.h"
#include "hadoop_streaming/java.h"
#include "job/task.h"
#include "shuffle/key_order.h"

/* Lies in the task's scratch. The engine's keys are items, so one group of Hadoop's spans several. */
typedef struct {
    aggregate total;
    uint64_t groups;
    buffer key, id;
    buffer room, report, line;
} reduction;

/* The rest of a pair is the length of its key, the key, and the value as valid UTF-8. */
static recut_status emit_repaired(task *t, uint32_t partition, text_pair pair, buffer *out,
                                  recut_error *err) {
    aggregate_type type = AGGREGATE_TYPES;
    slice id;
    TRY(aggregate_parse_key(pair.key, &type, &id, err));
    slice item = aggregate_item(type, pair.value);
    TRY(key_append_text(out, pair.key, err));
    TRY(buffer_append(out, item.data, item.length, err));
    size_t rest = out->length;
    TRY(buffer_append(out, &(uint32_t){(uint32_t)pair.key.length}, sizeof(uint32_t), err));
    TRY(buffer_append(out, pair.key.data, pair.key.length, err));
    TRY(buffer_append(out, pair.value.data, pair.value.length, err));
    return task_emit(t, partition, (slice){out->data, rest}, (slice){out->data + rest, out->length - rest},
                     err);
}

recut_status aggregate_step_emit(task *t, uint32_t partition, text_pair pair, buffer *sort_key,
                                 recut_error *err) {
    buffer room = {0};
    recut_status status =
        java_repair(pair.value.data != NULL ? pair.value : slice_of(NULL_SPELLED), &room, &pair.value, err);
    if (status == RECUT_OK) {
        status = emit_repaired(t, partition, pair, sort_key, err);
    }
    buffer_free(&room);
    return status;
}

static text_pair unpacked(slice rest) {
    uint32_t key_length = 0;
    memcpy(&key_length, rest.data, sizeof key_length);
    size_t value = sizeof key_length + key_length;
    return (text_pair){{rest.data + sizeof key_length, key_length}, {rest.data + value, rest.length - value}};
}

static reduction *reduction_of(task *t) {
    return (reduction *)task_scratch(t)->data;
}

static recut_status begin(void *context, task *t, recut_error *err) {
    (void)context;
    return buffer_append(task_scratch(t), &(reduction){0}, sizeof(reduction), err);
}

static recut_status close_group(const settings *s, task *t, recut_error *err) {
    reduction *r = reduction_of(t);
    if (r->groups == 0) {
        return RECUT_OK;
    }
    r->report.length = r->line.length = 0;
    TRY(aggregate_report(&r->total, &r->report, err));
    text_pair result = {buffer_slice(&r->id), buffer_slice(&r->report)};
    TRY(pair_append_line(&s->part, result, &r->line, err));
    return task_write(t, buffer_slice(&r->line), err);
}

static recut_status open_group(reduction *r, slice key, recut_error *err) {
    aggregate_type type = AGGREGATE_TYPES;
    slice id;
    TRY(aggregate_parse_key(key, &type, &id, err));
    TRY(java_repair(id, &r->room, &id, err));
    aggregate_restart(&r->total, type);
    r->groups++;
    r->key.length = r->id.length = 0;
    TRY(buffer_append(&r->key, key.data, key.length, err));
    return buffer_append(&r->id, id.data, id.length, err);
}

static recut_status reduce(void *context, task *t, slice sort_key, recut_error *err) {
    (void)sort_key;
    reduction *r = reduction_of(t);
    for (bool starts_item = true;; starts_item = false) {
        slice rest;
        recut_status status = task_next_rest(t, &rest, err);
        if (status != RECUT_OK) {
            return status == RECUT_END ? RECUT_OK : status;
        }
        text_pair pair = unpacked(rest);
        if (starts_item && !slice_equal(pair.key, buffer_slice(&r->key))) {
            TRY(close_group(context, t, err));
            TRY(open_group(r, pair.key, err));
        }
        TRY(aggregate_add(&r->total, pair.value, starts_item, err));
    }
}

static recut_status end(void *context, task *t, recut_status so_far, recut_error *err) {
    reduction *r = reduction_of(t);
    recut_status status = so_far == RECUT_OK ? close_group(context, t, err) : so_far;
    task_counters(t)->built_in[REDUCE_INPUT_GROUPS] = r->groups;
    aggregate_free(&r->total);
    buffer_free(&r->key);
    buffer_free(&r->id);
    buffer_free(&r->room);
    buffer_free(&r->report);
    buffer_free(&r->line);
    return status;
}

const job_step aggregate_step = {.begin = begin, .reduce = reduce, .end = end};
