/* One run of one step: what it is given goes to its command or function, and what that makes goes on to a
 * shuffle or a part. */
#ifndef RECUT_JOB_TASK_H
#define RECUT_JOB_TASK_H

#include "job/command.h"
#include "job/engine.h"

/* Starts as zeros but for the first five members, and any counts known beforehand. */
struct task {
    engine *engine;
    task_identity who;
    uint64_t turn;    /* in the log */
    const char *name; /* fit for a message */
    part *part;       /* where its output goes, unless task_write_to is called */

    const job_step *step;
    shuffle_writer pairs;
    size_t partitions;
    buffer written;         /* not yet passed to the part */
    uint64_t written_count; /* records in all */
    command *command;
    bool begun; /* the function's BEGIN has succeeded */
    shuffle_reader *reader;
    buffer input, scratch;
    counters counts;
};

void task_write_to(task *t, shuffle *sorted, size_t partitions, uint64_t sequence);

/* Whatever this returns, task_close follows. */
recut_status task_open(task *t, recut_error *err);

/* For a step without a function: BYTES go to its command, or pass through. */
recut_status task_give_bytes(task *t, slice bytes, recut_error *err);

/* For a mapper. */
recut_status task_give_records(task *t, const batch *b, size_t from, size_t to, recut_error *err);

/* For a combiner or reducer. */
recut_status task_give_partition(task *t, shuffle *sorted, size_t partition, recut_error *err);

/* Completes the task if it has gone well SO_FAR, adds its counters to the job's and frees it. */
recut_status task_close(task *t, recut_status so_far, recut_error *err);

/* The rest is for the hooks of a plan. */

#define BY_KEY_HASH UINT32_MAX

/* Hands on a pair, to the reducer PARTITION or BY_KEY_HASH. From a step whose output is the job's, it writes
 * KEY and REST. Counts one output record. */
recut_status task_emit(task *t, uint32_t partition, slice key, slice rest, recut_error *err);

/* Only from a reducer, or a mapper of a job without reducers: BYTES count as one record of the part file. */
recut_status task_write(task *t, slice bytes, recut_error *err);

/* Within a reduce function: the rest of the key's next pair, which lasts until the next call; or RECUT_END.
 */
recut_status task_next_rest(task *t, slice *rest, recut_error *err);

/* Fails once the job is stopping. */
recut_status task_check_running(const task *t, recut_error *err);

const task_identity *task_who(const task *t);
const char *task_name(const task *t); /* with its input range; fit for a message */
counters *task_counters(task *t);

/* Working space for hooks: it starts empty, is kept as they leave it, and is freed with the task. */
buffer *task_scratch(task *t);

/* The form that the options ask for; NULL if records keep their own bytes. */
const form *task_form(const task *t);

#endif
