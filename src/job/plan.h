/* What a job is to do. `run`, `streaming` and the public job API each fill in a plan.
 *
 * A pair is a key, by which it is sorted and grouped, and a rest. Unless a plan's hooks say otherwise the two
 * together are a line: the rest is the first tab and all after it, LF included. */
#ifndef RECUT_JOB_PLAN_H
#define RECUT_JOB_PLAN_H

#include "job/split_bounds.h"
#include "record/form.h"

/* One run of one step. It belongs to the thread that calls the hook, and lasts until the step ends. */
typedef struct task task;

typedef enum { STEP_MAP, STEP_COMBINE, STEP_REDUCE, STEP_KINDS } step_kind;

static inline const char *step_name(step_kind step) {
    return step == STEP_MAP ? "map" : step == STEP_COMBINE ? "combine" : "reduce";
}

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

    /* Without a function: appends to OUT what a mapper reads for records from FROM up to *TO, in place of the
     * form. It may lower *TO, as form_append does. */
    recut_status (*format_records)(void *context, const form *f, const batch *b, size_t from, size_t *to,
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
    bool prints_messages; /* warnings and failures go to one place, so a failure repeats no line of stderr */
    bool forgives_exit_status;     /* only a signal fails a command */
    bool drops_output_of_no_input; /* of a reducer command, and its counters too */

    const char *part_prefix; /* NULL for "part-r-" or "part-m-" */
    bool omits_empty_parts, omits_success_mark;
} job_plan;

#endif
