#include "api/callbacks.h"

#include "api/record.h"
#include "base/escape.h"
#include "base/os.h"
#include "job/task.h"

#include <inttypes.h>
#include <stdlib.h>

enum { SHOWN_KEY_BYTES = 80 };

struct recut_task {
    recut_task *next;
    pthread_t thread;
    void *state;
    task *task;
    formatted_records formatted;
    buffer rest;
    recut_error failure; /* of this task, if its code is not RECUT_OK */
};

static recut_status add_thread(callbacks *calls, recut_task **added, recut_error *err) {
    recut_task *call = os_calloc(1, sizeof *call);
    if (call == NULL || (calls->state_size > 0 && (call->state = os_calloc(1, calls->state_size)) == NULL)) {
        free(call);
        return FAIL_MEMORY(err);
    }
    call->thread = pthread_self();
    call->next = calls->threads;
    *added = calls->threads = call;
    return RECUT_OK;
}

void callbacks_release_threads(callbacks *calls) {
    while (calls->threads != NULL) {
        recut_task *call = calls->threads;
        calls->threads = call->next;
        if (call->state != NULL && calls->release_state != NULL) {
            calls->release_state(call->state, calls->state_context);
        }
        free(call->state);
        formatted_records_free(&call->formatted);
        buffer_free(&call->rest);
        free(call);
    }
}

static recut_status begin_task(void *context, task *t, recut_error *err) {
    callbacks *calls = context;
    pthread_mutex_lock(&calls->lock);
    recut_task *call = calls->threads;
    while (call != NULL && !pthread_equal(call->thread, pthread_self())) {
        call = call->next;
    }
    recut_status status = call != NULL ? RECUT_OK : add_thread(calls, &call, err);
    pthread_mutex_unlock(&calls->lock);
    TRY(status);
    call->task = t;
    call->failure.code = RECUT_OK;
    return buffer_append(task_scratch(t), &call, sizeof(recut_task *), err);
}

static recut_task *call_of(task *t) {
    return *(recut_task **)task_scratch(t)->data;
}

/* Returns true if the function is to blame, and leaves the text for the caller to say where. */
static bool describe_failure(const recut_task *call, recut_status returned, recut_error *err) {
    const char *step = step_name(task_who(call->task)->step);
    if (call->failure.code == RECUT_OK) {
        error_set(err, RECUT_TASK, 0, "%s failed: the %s function returned %d", task_name(call->task), step,
                  (int)returned);
    } else if (call->failure.code == RECUT_TASK) {
        error_set(err, RECUT_TASK, 0, "%s failed: %s", task_name(call->task), call->failure.text);
    } else {
        *err = call->failure;
    }
    return err->code == RECUT_TASK;
}

static recut_status fail_on_record(const recut_task *call, recut_status returned, const recut_record *record,
                                   recut_error *err) {
    if (describe_failure(call, returned, err)) {
        error_append(err, "\n  at record %" PRIu64 ", line %" PRIu64 " (byte %" PRIu64 ")", record->number,
                     record->line, record->offset);
        err->offset = record->offset;
        err->line = record->line;
    }
    return err->code;
}

static recut_status map_records(void *context, task *t, const batch *b, size_t from, size_t to,
                                recut_error *err) {
    const callbacks *calls = context;
    recut_task *call = call_of(t);
    const form *f = task_form(t);
    line_finder lines = {0};
    for (size_t i = from; i < to; i++) {
        TRY(task_check_running(t, err));
        TRY(f != NULL ? form_format_as_needed(f, b, from, i, to, &call->formatted, err) : RECUT_OK);
        slice bytes = f != NULL ? formatted_record(&call->formatted, i) : batch_record(b, i);
        recut_record record = public_record(b, i, bytes, &lines);
        recut_status returned = calls->map(call, &record, calls->contexts[STEP_MAP]);
        if (returned != RECUT_OK || call->failure.code != RECUT_OK) {
            return fail_on_record(call, returned, &record, err);
        }
    }
    return RECUT_OK;
}

static recut_status reduce_key(void *context, task *t, slice key, recut_error *err) {
    const callbacks *calls = context;
    recut_task *call = call_of(t);
    step_kind step = task_who(t)->step;
    const char *text = key.length > 0 ? (const char *)key.data : "";
    recut_status returned = calls->reduce[step](call, text, key.length, calls->contexts[step]);
    if (returned == RECUT_OK && call->failure.code == RECUT_OK) {
        return RECUT_OK;
    }
    if (describe_failure(call, returned, err)) {
        error_append(err, "\n  at the key \"%s\"", escaped_excerpt(text, key.length, SHOWN_KEY_BYTES).text);
    }
    return err->code;
}

recut_status callbacks_join_plan(callbacks *calls, job_plan *plan, recut_error *err) {
    plan->context = calls;
    plan->own_bytes = calls->map != NULL;
    for (step_kind i = STEP_MAP; i < STEP_KINDS; i++) {
        job_step *step = &plan->steps[i];
        if (i == STEP_MAP ? calls->map == NULL : calls->reduce[i] == NULL) {
            continue;
        }
        if (step->command != NULL) {
            return FAIL(err, RECUT_USAGE,
                        "the job has both a %s function and a " OPTION("%s") " command", step_name(i),
                                                                       step_name(i));
        }
        *step = i == STEP_MAP ? (job_step){.map = map_records, .begin = begin_task}
                              : (job_step){.reduce = reduce_key, .begin = begin_task};
    }
    return RECUT_OK;
}

recut_status recut_task_emit(recut_task *t, const void *key, size_t key_length, const void *value,
                             size_t value_length) {
    TRY(t->failure.code);
    buffer *rest = &t->rest;
    rest->length = 0;
    if (value != NULL) {
        TRY(buffer_append(rest, "\t", 1, &t->failure));
        TRY(buffer_append(rest, value, value_length, &t->failure));
    }
    TRY(buffer_append(rest, "\n", 1, &t->failure));
    return task_emit(t->task, BY_KEY_HASH, key_length > 0 ? (slice){key, key_length} : slice_of(""),
                     buffer_slice(rest), &t->failure);
}

recut_status recut_task_next_value(recut_task *t, const char **value, size_t *length) {
    TRY(t->failure.code);
    if (task_who(t->task)->step == STEP_MAP) {
        return FAIL(&t->failure, RECUT_USAGE, "recut_task_next_value is for combine and reduce functions");
    }
    slice rest;
    TRY(task_next_rest(t->task, &rest, &t->failure));
    size_t tab = rest.length > 1;
    *value = (const char *)rest.data + tab;
    *length = rest.length - tab - 1;
    return RECUT_OK;
}

recut_status recut_task_count(recut_task *t, const char *group, const char *name, int64_t amount) {
    TRY(t->failure.code);
    return counters_add(task_counters(t->task), slice_of(group), slice_of(name), amount, &t->failure);
}

recut_status recut_task_fail(recut_task *t, const char *reason) {
    if (t->failure.code == RECUT_OK) {
        error_set(&t->failure, RECUT_TASK, 0, "%s", ESCAPED(reason));
    }
    return RECUT_TASK;
}

void *recut_task_state(recut_task *t) {
    return t->state;
}
