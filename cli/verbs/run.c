#include "base/shown.h"
#include "hadoop_engine.h"
#include "invocation.h"
#include "job/job.h"
#include "message.h"

#include <errno.h>
#include <sys/stat.h>

/* The output is published by now, so being short of memory for this report fails nothing. */
static void print_counters(const counters *totals) {
    buffer text = {0};
    recut_error ignored;
    if (counters_describe(totals, &text, &ignored) == RECUT_OK) {
        message_plain("%.*s", (int)text.length - 1, (const char *)text.data);
    }
    buffer_free(&text);
}

/* A cluster's tasks find a shipped file by its base name, and a job that works there must mean the same here.
 */
static recut_status check_shipped(const invocation *call, recut_error *err) {
    for (size_t i = 0; i < call->shipped_count; i++) {
        const char *path = call->shipped[i];
        struct stat shipped;
        struct stat here;
        if (stat(path, &shipped) != 0) {
            int reason = errno;
            return FAIL_OS(err, reason, "--file %s", SHOWN(path));
        }
        if (stat(basename(path), &here) != 0 || here.st_dev != shipped.st_dev ||
            here.st_ino != shipped.st_ino) {
            return FAIL(err, RECUT_USAGE,
                        "--file %s: local commands run in the current directory, which does not hold it\n"
                        "  leave out --file and give the command the file's path",
                        SHOWN(path));
        }
    }
    return RECUT_OK;
}

static recut_status run_here(const job_plan *plan, recut_error *err) {
    counters totals = {0};
    recut_status status = job_run(plan, &totals, err);
    if (status == RECUT_OK && !plan->options->quiet) {
        print_counters(&totals);
    }
    counters_free(&totals);
    return status;
}

recut_status verb_run(invocation *call, recut_error *err) {
    job_plan plan = {.options = call->options, .inputs = call->inputs, .input_count = call->input_count};
    shell_commands commands;
    job_use_shell_commands(&plan, &commands);
    TRY(job_check_steps(&plan, err));
    const char *engine = call->given[FLAG_ENGINE];
    if (engine == NULL || strcmp(engine, "local") == 0) {
        TRY(check_shipped(call, err));
        return run_here(&plan, err);
    }
    if (strcmp(engine, "hadoop") == 0) {
        return run_on_hadoop(call, err);
    }
    return FAIL(err, RECUT_USAGE, "--engine is local or hadoop, not \"%s\"", SHOWN(engine));
}
