/* A child process whose three pipes one thread pumps together, so that no order of
 * reading and writing on its side can deadlock. */
#ifndef RECUT_JOB_CHILD_H
#define RECUT_JOB_CHILD_H

#include "base/bytes.h"
#include "base/cancel_token.h"

typedef struct child child;

/* The arguments, environment and directory are needed only to start; all else is borrowed until the end. */
typedef struct {
    char *const *arguments, *const *environment;
    const char *directory; /* or NULL */
    const char *name;      /* starts the texts of failures */
    const cancel_token *stopping;
    size_t longest_line; /* of its output */
    /* For a process that is not recut's own. The child stays in its group, which its owner kills, and gets
     * none of its other descriptors. */
    bool is_hosted;
    void *context;
    /* Whole lines of its output, in a buffer. A last line is given the LF that it lacks. */
    recut_status (*take_output)(void *context, slice lines, recut_error *err);
    /* The same for its stderr, where a very long line is broken instead. */
    recut_status (*take_log)(void *context, slice lines, recut_error *err);
} child_plan;

typedef struct {
    int exit_status, signal; /* the signal that killed it, or 0 */
    bool left_input;         /* it did not read all that it was given */
    bool left_process;       /* something that it started held its pipes open */
    bool cut_output;         /* and that had been writing to its output */
} child_outcome;

recut_status child_start(const child_plan *plan, child **started, recut_error *err);

/* Returns RECUT_END if the child has exited before all could be written. */
recut_status child_write(child *c, slice bytes, recut_error *err);

/* Ends its input, and waits for its exit and the rest of its output. */
recut_status child_finish(child *c, child_outcome *outcome, recut_error *err);

/* Kills whatever is left in its group, and reaps it. Accepts NULL. */
void child_free(child *c);

#endif
