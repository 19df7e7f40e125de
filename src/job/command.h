/* A task's command: its environment, what it says on stderr, and the check of how it ended. */
#ifndef RECUT_JOB_COMMAND_H
#define RECUT_JOB_COMMAND_H

#include "job/engine.h"

typedef struct command command;

/* All is borrowed until the command is freed. */
typedef struct {
    engine *engine;
    const task_identity *who;
    uint64_t turn;
    const char *name;
    counters *counts; /* for its reporter lines */
    recut_status (*take_lines)(void *context, slice lines, recut_error *err);
    void *context;
} command_plan;

/* Free *STARTED even after a failure. */
recut_status command_start(const command_plan *plan, command **started, recut_error *err);

/* Once the command has exited with success, further input is dropped. */
recut_status command_write(command *c, slice bytes, recut_error *err);

recut_status command_finish(command *c, recut_error *err);

/* Accepts NULL. */
void command_free(command *c);

#endif
