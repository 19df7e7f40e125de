/* The plan tasks of a compressed or transcoded file, but for its head. */
#ifndef RECUT_PLAN_DECODED_TASKS_H
#define RECUT_PLAN_DECODED_TASKS_H

#include "plan/plan_task.h"

/* Damage makes the task fail, not the call: the split that holds it is to report it. */
recut_status decoded_task_run(plan_task *task, plan_task_file *file, recut_error *err);

/* Whether a framing halted a scan. That includes a stop for an option, which a wrong guess may meet too. */
static inline bool is_halt(recut_status status) {
    return status == RECUT_BAD_RECORD || status == RECUT_LIMIT || status == RECUT_USAGE;
}

/* Whether a failure lies in the file's bytes, so that any reading of them will meet it. */
static inline bool is_damage(recut_status status, const recut_error *err) {
    return is_halt(status) || (status == RECUT_IO && err->os_errno == 0);
}

#endif
