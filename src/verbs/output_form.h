/* The form in which a verb writes records: the one that the options ask for, or else the one that the
 * output's name promises. Settling it may take an early look at the input, or a whole pass. */
#ifndef RECUT_VERBS_OUTPUT_FORM_H
#define RECUT_VERBS_OUTPUT_FORM_H

#include "reader/replay.h"
#include "table/text_table.h"

/* Starts as zeros, and must not move. */
typedef struct {
    form form;

    recut_options *quiet; /* NULL until there is an early pass */
    input_set early;      /* a copy of the verb's, which owns nothing */
    replay_set replays;
    replay_pass early_pass, last_pass;
    text_table table;
} output_form;

/* IN has not been read. It borrows from O afterwards. Close O even after a failure. */
recut_status output_form_open(output_form *o, input_set *in, recut_error *err);

void output_form_close(output_form *o);

#endif
