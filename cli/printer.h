/* From the inputs of a command line to its output: what the verbs that print records share.
 * Such a verb formats in its consumer's work step, with form_append, and writes in its commit step. */
#ifndef RECUT_CLI_PRINTER_H
#define RECUT_CLI_PRINTER_H

#include "invocation.h"
#include "verbs/output_form.h"

typedef struct {
    const invocation *call;
    input_set in;
    output_form as;
    sink *out;
    form_heading heading;
    size_t files_headed; /* 1 more than the ordinal of the last file whose heading was seen to */
} printer;

/* Opens the inputs, the form with its validator, and the output. *P must not move. */
recut_status printer_open(const invocation *call, printer *p, recut_error *err);

/* Writes TEXT, which holds formatted records of FROM or is empty, after the heading if that is due.
 * Files come in order, and a FROM of NULL has no heading. TEXT is taken as by sink_take. */
recut_status printer_take(printer *p, const input *from, buffer *text, recut_error *err);

/* For output that belongs to no one input, and so has no heading. A count is a line of its own. */
recut_status printer_write_text(printer *p, slice text, recut_error *err);
recut_status printer_write_count(printer *p, uint64_t count, recut_error *err);

/* Call it after any printer_open, with the STATUS so far; returns the final one. Success publishes the
 * output and the rejects. After a failure, standard output still gets the records before it. */
recut_status printer_close(printer *p, recut_status status, recut_error *err);

#endif
