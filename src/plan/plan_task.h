/* The reading that planning needs, in pieces that can be done in any order and on any machine. */
#ifndef RECUT_PLAN_PLAN_TASK_H
#define RECUT_PLAN_PLAN_TASK_H

#include "index/format.h"
#include "plan/boundary.h"

/* In a decoded file STOP is a stored offset, and stands for the first restart point at or after it. */
typedef enum {
    PLAN_HEAD,  /* reaches the start of the records, and describes the file; FROM becomes a model for guesses.
                   STOP is the size of a block. */
    PLAN_HASH,  /* reaches FROM itself */
    PLAN_COUNT, /* reaches STOP, which need be no cut, counting lines; if decoded, the byte after that */
    PLAN_PROBE, /* guesses a cut from FROM's offset on; in a plain file it scans from there to STOP */
    PLAN_SCAN   /* reaches the first cut that is LEAD or more bytes beyond STOP */
} plan_task_kind;

/* How a file can be entered in the middle. */
typedef enum { ACCESS_NONE, ACCESS_BY_INDEX, ACCESS_BY_SEARCH, ACCESS_RANDOM } file_access;

/* Plain, so its bytes can travel to a task that runs the same build, and back. */
typedef struct {
    plan_task_kind kind;
    size_t subject; /* the block or checkpoint that it is for */
    checkpoint from;
    uint64_t stop, lead;
    /* It first moves FROM to a restart point between its address and STOP. Offsets then count from there. */
    bool searches;

    checkpoint reached;
    bool failed; /* it met damage, which under a wrong guess means nothing; or it found no place to start */
    bool ended;  /* it reached the end of a decoded file */
    guess_quality quality;
    scan_stats stats;
    file_access access;
    uint64_t signature;
} plan_task;

/* A probe looks this far past its stop, since a guess may rest on what follows it. */
enum { PROBE_LOOKAHEAD = 16 * 1024 };

/* How much a probe reads to make its guess: at first, and at most. */
enum { NEAR_PROBE = 16 * 1024, FAR_PROBE = 1024 * 1024 };

/* Roughly how many stored bytes it reads. */
uint64_t plan_task_cost(const plan_task *task, uint64_t file_size);

/* Where a task that began with line and number 1 has got to, given that it began at the true place START. */
checkpoint plan_task_place(const plan_task *done, const checkpoint *start);

/* A file that is open for tasks. It must not move. */
typedef struct {
    read_config quiet;
    cursor *cursor;
    stream *bytes; /* the cursor's */
    boundary_finder boundary;
    bool probing;
    uint64_t first_reject; /* of a probe's scan */
} plan_task_file;

/* As cursor_open, but nothing that is read will be reported. Close the file's cursor when done. */
recut_status plan_task_file_open(const read_config *r, const char *name, stream *bytes, plan_task_file *file,
                                 recut_error *err);

recut_status plan_task_run(plan_task *task, plan_task_file *file, recut_error *err);

#endif
