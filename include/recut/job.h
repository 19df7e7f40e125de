/* recut: MapReduce jobs whose steps are C functions, run on the threads of one machine. */
#ifndef RECUT_JOB_H
#define RECUT_JOB_H

#include <recut/recut.h>

#ifdef __cplusplus
extern "C" {
#endif

/* One thread may use a job at a time, but for recut_job_cancel. */
typedef struct recut_job recut_job;

/* What a function is called with. It may be used only during that call, and on that thread. */
typedef struct recut_task recut_task;

/* The functions run on several threads at once. Each returns RECUT_OK; anything else fails the job.
 * RECORD is as a reader gives it. It and KEY, which is not NUL-terminated, last until the call returns. */
typedef recut_status recut_map_function(recut_task *t, const recut_record *record, void *context);
typedef recut_status recut_reduce_function(recut_task *t, const char *key, size_t key_length, void *context);

/* OPTIONS, which may be NULL, are those of `recut run`: "output" names the directory of parts, and without it
 * they go to standard output. On failure *JOB is NULL. */
RECUT_API recut_status recut_job_new(const recut_options *options, recut_job **job, recut_error *error);
RECUT_API void recut_job_free(recut_job *job);

/* PATH is a file, a directory or "-" for standard input. It is copied. A job needs at least one. */
RECUT_API recut_status recut_job_add_input(recut_job *job, const char *path, recut_error *error);

/* A step without a function runs the command that the option "map", "combine" or "reduce" gives, or else
 * passes its input through. The combiner is called for the keys of each map task's output, and emits in its
 * place. */
RECUT_API void recut_job_set_map(recut_job *job, recut_map_function *map, void *context);
RECUT_API void recut_job_set_combine(recut_job *job, recut_reduce_function *combine, void *context);
RECUT_API void recut_job_set_reduce(recut_job *job, recut_reduce_function *reduce, void *context);

/* Gives each thread that calls the functions SIZE bytes of its own, which start as zeros. However the job
 * ends, recut_job_run then calls RELEASE, unless it is NULL, for each such state, one at a time. */
RECUT_API void recut_job_set_thread_state(recut_job *job, size_t size,
                                          void (*release)(void *state, void *context), void *context);

/* Returns when the job has ended. The output directory is then complete or, after a failure, absent.
 * A job may be run again. */
RECUT_API recut_status recut_job_run(recut_job *job, recut_error *error);

/* Makes the run in hand, and any later one, end with RECUT_CANCELLED. Any thread, or a signal handler, may
 * call it. */
RECUT_API void recut_job_cancel(recut_job *job);

/* A counter of the last run, or 0 if there is none such. The job's own have Hadoop's names, such as
 * "Map input records" in the group "Map-Reduce Framework". */
RECUT_API int64_t recut_job_counter(const recut_job *job, const char *group, const char *name);

/* Once one of the calls below has failed, the job fails with that error whatever the function returns. */

/* Copies a pair, whose bytes may be any. A part file or a command gets it as KEY, tab, VALUE, LF; if VALUE is
 * NULL, as KEY, LF. */
RECUT_API recut_status recut_task_emit(recut_task *t, const void *key, size_t key_length, const void *value,
                                       size_t value_length);

/* In a combine or reduce function: the key's next value, in input order. Returns RECUT_OK, RECUT_END or a
 * failure. *VALUE is not NUL-terminated, and lasts until the next call. Values may be left unread. */
RECUT_API recut_status recut_task_next_value(recut_task *t, const char **value, size_t *length);

RECUT_API recut_status recut_task_count(recut_task *t, const char *group, const char *name, int64_t amount);

/* Returns RECUT_TASK. The job's error gives REASON, with the record's place or the key. */
RECUT_API recut_status recut_task_fail(recut_task *t, const char *reason);

/* This thread's state, aligned for any type; NULL if none was asked for. */
RECUT_API void *recut_task_state(recut_task *t);

#ifdef __cplusplus
}
#endif

#endif
