/* The MapReduce engine of one machine. `run`, `streaming` and the public job API each fill in a plan.
 *
 * A pair is a key, by which it is sorted and grouped, and a rest. Unless a plan's hooks say otherwise the two
 * together are a line: the rest is the first tab and all after it, LF included. */
#ifndef RECUT_JOB_JOB_H
#define RECUT_JOB_JOB_H

#include "job/counters.h"
#include "reader/batch.h"
#include "record/form.h"
#include "sink/sink.h"

/* One run of one step. It belongs to the thread that calls the hook, and lasts until the step ends. */
typedef struct task task;

typedef enum { STEP_MAP, STEP_COMBINE, STEP_REDUCE, STEP_KINDS } step_kind;

static inline const char *step_name(step_kind step) {
    return step == STEP_MAP ? "map" : step == STEP_COMBINE ? "combine" : "reduce";
}

/* The records of one file that one mapper reads: from its first, those that start before END. */
typedef struct {
    uint64_t start, end;
    uint64_t number; /* of the map task, and of its part file if there are no reducers */
} split_bounds;

typedef struct {
    step_kind step;
    uint64_t number;     /* a combiner has that of its mapper */
    const input *input;  /* NULL in a reducer */
    split_bounds bounds; /* likewise unset; within the file's size, if that is known */
} task_identity;

/* A step is a command, or a function, or neither: then what it would have read passes through, in-process.
 * Every hook may be NULL, takes the plan's context, and is called on several threads at once. */
typedef struct {
    char *const *command; /* an argument vector for os_spawn */

    /* The function of a mapper, for records [FROM, TO) of B. */
    recut_status (*map)(void *context, task *t, const batch *b, size_t from, size_t to, recut_error *err);
    /* The function of a combiner or reducer, for each key in order; see task_next_rest. */
    recut_status (*reduce)(void *context, task *t, slice key, recut_error *err);
    /* Around a function's calls. END is called whenever BEGIN succeeded, with how the task has gone so far,
     * and returns how it ends. */
    recut_status (*begin)(void *context, task *t, recut_error *err);
    recut_status (*end)(void *context, task *t, recut_status so_far, recut_error *err);

    /* Without a function: appends to OUT what a mapper reads for records [FROM, TO), in place of the form. */
    recut_status (*format_records)(void *context, const form *f, const batch *b, size_t from, size_t to,
                                   buffer *out, recut_error *err);
    /* Without a function: a combiner or reducer reads the rests of its pairs, but not their keys. */
    bool reads_rests_alone;
    /* Without a function: takes each line of output, less its LF, to task_emit or task_write. */
    recut_status (*take_line)(void *context, task *t, slice line, recut_error *err);
} job_step;

/* All zeros but for the options and inputs is a job that sorts its records. */
typedef struct {
    const recut_options *options; /* all but map, combine and reduce are heeded */
    const char *const *inputs;
    size_t input_count;
    job_step steps[STEP_KINDS]; /* with no command or function there is no combiner */
    void *context;
    bool own_bytes; /* without "as", "join" or "with", records take no form and none is bad for that */

    /* Called in input order, one call at a time, for the record at OFFSET that opens a split. BOUNDS holds
     * the usual ones, which it may change; the record is in the split whatever they say. */
    void (*place_split)(void *context, const input *in, uint64_t offset, split_bounds *bounds);
    bool maps_empty_files; /* a file without records gets a mapper too */

    const char *directory; /* where commands start; NULL for the current one */
    /* Appends NAME=VALUE entries, each with its NUL. They beat the inherited ones, the engine's, and their
     * own earlier namesakes. */
    recut_status (*add_environment)(void *context, const task_identity *who, buffer *entries,
                                    recut_error *err);
    const char *reporter_prefix; /* NULL for "reporter:" */
    /* Takes the other lines of commands' stderr, on any thread. Without it the first of them become warnings.
     */
    void (*take_log)(void *context, slice line);
    bool forgives_exit_status;     /* only a signal fails a command */
    bool drops_output_of_no_input; /* of a reducer command, and its counters too */

    const char *part_prefix; /* NULL for "part-r-" or "part-m-" */
    bool omits_empty_parts, omits_success_mark;
} job_plan;

typedef struct {
    char *arguments[STEP_KINDS][4];
} shell_commands;

/* Makes the options map, combine and reduce the plan's commands, under /bin/sh. The plan borrows STORAGE. */
void job_use_shell_commands(job_plan *plan, shell_commands *storage);

/* Refuses steps that cannot run together, as job_run would. */
recut_status job_check_steps(const job_plan *plan, recut_error *err);

/* Runs the whole job, and publishes its output and rejects. Adds to TOTALS, which the caller frees either
 * way. */
recut_status job_run(const job_plan *plan, counters *totals, recut_error *err);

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
