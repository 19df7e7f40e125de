/* The reading that planning needs, in pieces that can be done in any order and on any machine. */
#ifndef RECUT_PLAN_PLAN_TASK_H
#define RECUT_PLAN_PLAN_TASK_H

#include "index/format.h"
#include "reader/cursor.h"

typedef enum {
    PLAN_HEAD,  /* reaches the start of the records, and describes the file; FROM becomes a model for guesses
                 */
    PLAN_HASH,  /* reaches FROM itself */
    PLAN_COUNT, /* reaches STOP, which need be no cut, counting lines */
    PLAN_PROBE, /* guesses a cut from FROM's offset on, and scans from there to STOP */
    PLAN_SCAN   /* reaches the first cut at or after STOP */
} plan_task_kind;

/* Plain, so its bytes can travel to a task that runs the same build, and back. */
typedef struct {
    plan_task_kind kind;
    size_t subject; /* the block or checkpoint that it is for */
    cut from;
    uint64_t stop;

    checkpoint reached;
    bool failed; /* it met a bad record, which under a wrong guess means nothing */
    guess_quality quality;
    scan_stats stats;
    bool random_access;
    uint64_t signature;
} plan_task;

/* A probe looks this far past its stop, since a guess may rest on what follows it. */
enum { PROBE_LOOKAHEAD = 16 * 1024 };

/* Roughly how many bytes it reads. */
uint64_t plan_task_cost(const plan_task *task, uint64_t file_size);

/* A file that is open for tasks. It must not move. */
typedef struct {
    read_config quiet;
    cursor *cursor;
    stream *bytes; /* the cursor's */
    bool probing;
    uint64_t first_reject; /* of a probe's scan */
} plan_task_file;

/* As cursor_open, but nothing that is read will be reported. Close the file's cursor when done. */
recut_status plan_task_file_open(const read_config *r, const char *name, stream *bytes, plan_task_file *file,
                                 recut_error *err);

recut_status plan_task_run(plan_task *task, plan_task_file *file, recut_error *err);

#endif
