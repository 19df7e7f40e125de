#include "job_report.h"

#include "message.h"

/* The output is published by now, so being short of memory for this report fails nothing. */
void job_report(const recut_options *options, const counters *totals) {
    buffer text = {0};
    recut_error ignored;
    if (!options->quiet && counters_describe(totals, &text, &ignored) == RECUT_OK) {
        message_plain("%.*s", (int)text.length - 1, (const char *)text.data);
    }
    buffer_free(&text);
}
