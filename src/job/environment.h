/* The environment of a task's command: the inherited one, then who the task is under Hadoop's names. */
#ifndef RECUT_JOB_ENVIRONMENT_H
#define RECUT_JOB_ENVIRONMENT_H

#include "job/plan.h"

/* Starts as all zeros. */
typedef struct {
    buffer entries; /* NAME=VALUE, each with its NUL */
    buffer vector;  /* of char *, ending in NULL */
} environment;

recut_status environment_make(const job_plan *plan, const task_identity *who, environment *e,
                              recut_error *err);

/* Makes the vector from the entries that E has, and from what this process has under other names. */
recut_status environment_inherit(environment *e, recut_error *err);

void environment_free(environment *e);

#endif
