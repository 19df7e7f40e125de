#include "base/escape.h"
#include "base/path.h"
#include "hadoop_engine.h"
#include "invocation.h"
#include "job/job.h"
#include "job_report.h"
#include "record/output_name.h"

#include <errno.h>
#include <unistd.h>

/* A cluster's tasks find a shipped file by its base name, and a job that works there must mean the same here.
 */
static recut_status check_shipped(const invocation *call, recut_error *err) {
    for (size_t i = 0; i < call->shipped_count; i++) {
        const char *path = call->shipped[i];
        if (access(path, F_OK) != 0) {
            int reason = errno;
            return FAIL_OS(err, reason, "--file %s", ESCAPED(path));
        }
        if (!path_same_file(path, path_last_name(path))) {
            return FAIL(err, RECUT_USAGE,
                        "--file %s: local commands run in the current directory, which does not hold it\n"
                        "  leave out --file and give the command the file's path",
                        ESCAPED(path));
        }
    }
    return RECUT_OK;
}

static recut_status run_here(const job_plan *plan, recut_error *err) {
    counters totals = {0};
    recut_status status = job_run(plan, &totals, err);
    if (status == RECUT_OK) {
        job_report(plan->options, &totals);
    }
    counters_free(&totals);
    return status;
}

recut_status verb_run(invocation *call, recut_error *err) {
    TRY(output_name_check(call->options, err));
    job_plan plan = {.options = call->options,
                     .inputs = call->inputs,
                     .input_count = call->input_count,
                     .prints_messages = true};
    shell_commands commands;
    job_use_shell_commands(&plan, &commands);
    const char *engine = call->given[FLAG_ENGINE];
    if (engine == NULL || strcmp(engine, "local") == 0) {
        TRY(check_shipped(call, err));
        return run_here(&plan, err);
    }
    if (strcmp(engine, "hadoop") == 0) {
        TRY(job_check(&plan, err));
        return run_on_hadoop(call, err);
    }
    return FAIL(err, RECUT_USAGE, "--engine is local or hadoop, not \"%s\"", ESCAPED(engine));
}
