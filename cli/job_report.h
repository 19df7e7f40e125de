/* What the verbs that run a job say when it has succeeded. */
#ifndef RECUT_CLI_JOB_REPORT_H
#define RECUT_CLI_JOB_REPORT_H

#include "job/counters.h"
#include "options/options.h"

/* Prints the counters on standard error, unless the options say quiet. */
void job_report(const recut_options *options, const counters *totals);

#endif
