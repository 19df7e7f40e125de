/* A job's warnings, its commands' stderr among them, in the order in which one thread would raise them.
 *
 * Each task has a turn. The earliest task that is running is heard at once, and any other when all before it
 * have ended. Limits apply as messages are shown, so the same ones are shown at any number of threads. */
#ifndef RECUT_JOB_TASK_LOG_H
#define RECUT_JOB_TASK_LOG_H

#include "job/plan.h"

enum { MOST_LOGGED_LINES = 100 };

/* A mapper's turn is its sequence, which its combiner shares. */
#define FIRST_REDUCE_TURN (UINT64_MAX / 2)

typedef enum {
    LOG_READER,     /* about the input */
    LOG_STDERR,     /* shown even if the options say quiet */
    LOG_LEFT_INPUT, /* these two are shown once for each step */
    LOG_LEFT_PROCESS,
    LOG_KINDS
} log_kind;

typedef struct {
    uint64_t turn;
    step_kind step;
    log_kind kind;
} log_origin;

/* Starts as zeros but for the options. Any thread may use it: the lock of warnings guards it. */
typedef struct {
    const recut_options *options;
    ARRAY_OF(struct running_task) running; /* in turn */
    ARRAY_OF(struct held_message) held;    /* in turn, and then as they came */
    uint64_t next_turn, reader_turn;
    uint64_t counts[LOG_KINDS][STEP_KINDS]; /* of those whose turn has come */
    bool closed;
} task_log;

/* Turns rise. */
recut_status task_log_begin(task_log *log, uint64_t turn, recut_error *err);
void task_log_end(task_log *log, uint64_t turn);

void task_log_add(task_log *log, log_origin from, const char *text);

/* A warning handler for the reading. Its warnings come before those of the next split that it passes on. */
void task_log_reader_warning(void *log, const recut_diagnostic *warning);
void task_log_pass_split(task_log *log);

/* Shows what waits, up to the turn of a task that has failed, and from then on nothing.
 * Returns how many stderr lines of that task's STEP have been shown. */
uint64_t task_log_fail(task_log *log, uint64_t turn, step_kind step);

/* Shows what still waits. */
void task_log_close(task_log *log);

#endif
