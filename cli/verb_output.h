/* Lets a verb's work write through a printer. */
#ifndef RECUT_CLI_VERB_OUTPUT_H
#define RECUT_CLI_VERB_OUTPUT_H

#include "printer.h"
#include "verbs/verbs.h"

static inline recut_status write_for_verb(void *p, slice text, recut_error *err) {
    return printer_write_text(p, text, err);
}

static inline recut_status take_for_verb(void *p, const input *from, buffer *text, recut_error *err) {
    return printer_take(p, from, text, err);
}

static inline verb_output verb_output_to(printer *p) {
    return (verb_output){write_for_verb, take_for_verb, p, NULL};
}

#endif
