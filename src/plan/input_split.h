/* The share of a file that one task of a cluster reads, and the checks at its two ends. */
#ifndef RECUT_PLAN_INPUT_SPLIT_H
#define RECUT_PLAN_INPUT_SPLIT_H

#include "index/format.h"
#include "plan/boundary.h"

/* Plain, as a plan_task is. */
typedef struct {
    checkpoint from;
    checkpoint to; /* its cut is at CURSOR_TO_THE_END for the last split */
    uint64_t signature;
    bool checks_at_end; /* planning did not read to the end of the file, so the last split speaks for it */
    bool checks_state;  /* not with rejects and an index, whose states lack what only recovery needs */

    /* The offsets of FROM and TO count from their restart points, and so do those of the records. TO's point
     * is the first at or after the stored offset BOUNDARY. */
    bool unplaced;
    uint64_t boundary;
} input_split;

/* Set the first three members. It must not move once it is entered. */
typedef struct {
    input_split split;
    cursor *cursor;
    stream *bytes; /* the cursor's */
    boundary_finder end;
    bool has_passed_footer;
} split_reader;

/* Checks that the file is as it was planned, and moves the cursor to the split. WINDOW is the planner's. */
recut_status split_reader_enter(split_reader *r, slice window, recut_error *err);

/* As cursor_next. Before RECUT_END it checks that the reading ended where the next split begins. */
recut_status split_reader_next(split_reader *r, const batch **next, recut_error *err);

#endif
