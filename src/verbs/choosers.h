/* cat --range and grep, as choosers of the records that a table is made of. Each borrows its argument. */
#ifndef RECUT_VERBS_CHOOSERS_H
#define RECUT_VERBS_CHOOSERS_H

#include "verbs/verbs.h"

record_chooser range_chooser(record_range *range);

typedef struct {
    const grep_request *request;
    uint64_t chosen; /* in the last reading */
} grep_choice;

record_chooser grep_chooser(grep_choice *choice);

#endif
