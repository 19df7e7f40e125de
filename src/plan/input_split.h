/* The share of a file that one task of a cluster reads, and the checks at its two ends. */
#ifndef RECUT_PLAN_INPUT_SPLIT_H
#define RECUT_PLAN_INPUT_SPLIT_H

#include "index/format.h"
#include "reader/cursor.h"

/* Plain, as a plan_task is. */
typedef struct {
    checkpoint from;
    cut to; /* at CURSOR_TO_THE_END for the last split */
    uint64_t signature;
    bool checks_at_end; /* planning did not read to the end of the file, so the last split speaks for it */
} input_split;

/* Checks that the file is as it was planned, and moves C, which reads BYTES, to the split. */
recut_status input_split_enter(const input_split *s, cursor *c, stream *bytes, recut_error *err);

/* After RECUT_END: checks that the reading ended where the next split begins. */
recut_status input_split_leave(const input_split *s, const cursor *c, recut_error *err);

#endif
