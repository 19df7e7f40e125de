#include "job/task_log.h"

#include "options/warn.h"

typedef struct running_task {
    uint64_t turn;
    uint64_t shown_lines[STEP_KINDS];
} running_task;

typedef struct held_message {
    log_origin from;
    buffer kept; /* by warning_keep */
} held_message;

static running_task *find_running(const task_log *log, uint64_t turn) {
    for (size_t i = 0; i < ARRAY_COUNT(log->running); i++) {
        if (log->running.items[i].turn == turn) {
            return &log->running.items[i];
        }
    }
    return NULL;
}

static uint64_t turn_due(const task_log *log) {
    return ARRAY_COUNT(log->running) > 0 ? log->running.items[0].turn : log->next_turn;
}

/* All steps share the limit on stderr, and one line past it stands for the rest. */
static uint64_t *count_of(task_log *log, log_origin from) {
    return &log->counts[from.kind][from.kind == LOG_STDERR ? 0 : from.step];
}

static uint64_t limit_of(log_kind kind) {
    return kind == LOG_READER ? UINT64_MAX : kind == LOG_STDERR ? MOST_LOGGED_LINES + 1 : 1;
}

/* Counts a message whose turn has come, and returns whether it is shown. */
static bool admit(task_log *log, log_origin from) {
    const recut_options *o = log->options;
    uint64_t count = ++*count_of(log, from);
    if (count > limit_of(from.kind) || (o->quiet && from.kind != LOG_STDERR)) {
        return false;
    }
    running_task *speaker = find_running(log, from.turn);
    if (from.kind == LOG_STDERR && count > MOST_LOGGED_LINES) {
        recut_options loud = *o;
        loud.quiet = false;
        WARN(&loud, TASK_STDERR_CUT, NULL, MOST_LOGGED_LINES);
        return false;
    }
    if (from.kind == LOG_STDERR && speaker != NULL) {
        speaker->shown_lines[from.step] += o->warnings.take != NULL || o->warnings.take_text != NULL;
    }
    return true;
}

/* The log has its own order, so the calling thread holds nothing back. */
static void show(task_log *log, log_origin from, const recut_diagnostic *message) {
    buffer *held = warnings_hold(NULL);
    if (admit(log, from)) {
        warning_give(log->options->warnings, message);
    }
    warnings_hold(held);
}

static void show_up_to(task_log *log, uint64_t turn) {
    held_message *held = log->held.items;
    size_t due = 0;
    buffer *own = warnings_hold(NULL);
    for (; due < ARRAY_COUNT(log->held) && held[due].from.turn <= turn; due++) {
        if (!log->closed && admit(log, held[due].from)) {
            warnings_release(&held[due].kept);
        }
        buffer_free(&held[due].kept);
    }
    warnings_hold(own);
    if (due > 0) {
        log->held.bytes.length -= due * sizeof *held;
        memmove(held, held + due, log->held.bytes.length);
    }
}

/* What is sure to be past its limit is not kept. Without memory, a message is better early than lost. */
static void hold(task_log *log, log_origin from, const recut_diagnostic *message) {
    uint64_t before = *count_of(log, from);
    size_t at = 0;
    for (; at < ARRAY_COUNT(log->held) && log->held.items[at].from.turn <= from.turn; at++) {
        before += count_of(log, log->held.items[at].from) == count_of(log, from);
    }
    if (before >= limit_of(from.kind)) {
        return;
    }
    recut_error ignored;
    buffer copy = {0};
    if (ARRAY_RESERVE(log->held, 1, &ignored) != RECUT_OK ||
        warning_keep(&copy, log->options->warnings, message, &ignored) != RECUT_OK) {
        show(log, from, message);
        return;
    }
    held_message *place = log->held.items + at;
    memmove(place + 1, place, (ARRAY_COUNT(log->held) - at) * sizeof *place);
    *place = (held_message){from, copy};
    log->held.bytes.length += sizeof *place;
}

static void add(task_log *log, log_origin from, const recut_diagnostic *message) {
    warnings_lock();
    if (!log->closed) {
        (from.turn <= turn_due(log) ? show : hold)(log, from, message);
    }
    warnings_unlock();
}

void task_log_add(task_log *log, log_origin from, const char *text) {
    diagnostic_id id = from.kind == LOG_STDERR ? DIAGNOSTIC_TASK_STDERR : DIAGNOSTIC_TASK_LEFTOVER;
    add(log, from,
        &(recut_diagnostic){.code = diagnostic_rows[id].code, .severity = RECUT_WARNING, .text = text});
}

void task_log_reader_warning(void *log, const recut_diagnostic *warning) {
    add(log, (log_origin){((task_log *)log)->reader_turn, STEP_MAP, LOG_READER}, warning);
}

void task_log_pass_split(task_log *log) {
    warnings_lock();
    log->reader_turn++;
    warnings_unlock();
}

recut_status task_log_begin(task_log *log, uint64_t turn, recut_error *err) {
    warnings_lock();
    recut_status status = ARRAY_APPEND(log->running, &(running_task){.turn = turn}, err);
    log->next_turn = turn + 1;
    warnings_unlock();
    return status;
}

void task_log_end(task_log *log, uint64_t turn) {
    warnings_lock();
    running_task *ended = find_running(log, turn);
    log->running.bytes.length -= sizeof *ended;
    memmove(ended, ended + 1,
            log->running.bytes.length - (size_t)(ended - log->running.items) * sizeof *ended);
    show_up_to(log, turn_due(log));
    warnings_unlock();
}

uint64_t task_log_fail(task_log *log, uint64_t turn, step_kind step) {
    warnings_lock();
    show_up_to(log, turn);
    log->closed = true;
    uint64_t shown = find_running(log, turn)->shown_lines[step];
    warnings_unlock();
    return shown;
}

void task_log_close(task_log *log) {
    warnings_lock();
    show_up_to(log, UINT64_MAX);
    warnings_unlock();
    buffer_free(&log->running.bytes);
    buffer_free(&log->held.bytes);
}
