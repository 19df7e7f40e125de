#include "hadoop_streaming/streaming.h"
#include "base/escape.h"
#include "help.h"
#include "invocation.h"
#include "job_report.h"
#include "message.h"

static void print_log(void *context, slice line) {
    (void)context;
    message_plain("%s", ESCAPED_BYTES(line.data, line.length));
}

recut_status verb_streaming(invocation *call, recut_error *err) {
    recut_options_set_spelling(call->options, RECUT_SPELL_PROPERTIES);
    streaming_call job = {.arguments = call->inputs,
                          .argument_count = call->input_count,
                          .options = call->options,
                          .take_log = print_log};
    recut_status status = streaming_run(&job, err);
    call->exit_status = job.exit_status;
    if (status != RECUT_OK) {
        error_append(err, "\nStreaming Command Failed!");
    } else if (job.wants_help) {
        help_print_verb(VERB_STREAMING);
    } else {
        job_report(call->options, &job.totals);
    }
    counters_free(&job.totals);
    return status;
}
