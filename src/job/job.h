/* The MapReduce engine of one machine. */
#ifndef RECUT_JOB_JOB_H
#define RECUT_JOB_JOB_H

#include "job/counters.h"
#include "job/plan.h"

typedef struct {
    char *arguments[STEP_KINDS][4];
} shell_commands;

/* Makes the options map, combine and reduce the plan's commands, under /bin/sh. The plan borrows STORAGE. */
void job_use_shell_commands(job_plan *plan, shell_commands *storage);

/* Refuses what job_run would, for a job that runs elsewhere. Its inputs need not be on this machine. */
recut_status job_check(const job_plan *plan, recut_error *err);

/* Runs the whole job, and publishes its output and rejects. Adds to TOTALS, which the caller frees either
 * way. */
recut_status job_run(const job_plan *plan, counters *totals, recut_error *err);

#endif
