#include "api/callbacks.h"

#include "base/os.h"
#include "options/spelling.h"
#include "record/output_name.h"

#include <stdlib.h>

struct recut_job {
    recut_options *options;
    ARRAY_OF(char *) inputs; /* each its own */
    callbacks calls;
    counters counts;
    cancel_token cancel;
};

recut_status recut_job_new(const recut_options *options, recut_job **job, recut_error *error) {
    recut_error ignored;
    recut_error *err = error != NULL ? error : &ignored;
    *job = NULL;
    recut_options *copy = NULL;
    TRY(options_copy(options, &copy, err));
    recut_job *made = os_calloc(1, sizeof *made);
    if (made == NULL) {
        recut_options_free(copy);
        return FAIL_MEMORY(err);
    }
    made->options = copy;
    copy->cancel = &made->cancel;
    pthread_mutex_init(&made->calls.lock, NULL);
    *job = made;
    return RECUT_OK;
}

static size_t input_count(const recut_job *job) {
    return ARRAY_COUNT(job->inputs);
}

void recut_job_free(recut_job *job) {
    if (job == NULL) {
        return;
    }
    for (size_t i = 0; i < input_count(job); i++) {
        free(job->inputs.items[i]);
    }
    buffer_free(&job->inputs.bytes);
    counters_free(&job->counts);
    recut_options_free(job->options);
    pthread_mutex_destroy(&job->calls.lock);
    free(job);
}

recut_status recut_job_add_input(recut_job *job, const char *path, recut_error *error) {
    recut_error ignored;
    recut_error *err = error != NULL ? error : &ignored;
    TRY(buffer_reserve(&job->inputs.bytes, sizeof(char *), err));
    char *copy = os_strdup(path);
    if (copy == NULL) {
        return FAIL_MEMORY(err);
    }
    job->inputs.items[input_count(job)] = copy;
    job->inputs.bytes.length += sizeof(char *);
    return RECUT_OK;
}

void recut_job_set_map(recut_job *job, recut_map_function *map, void *context) {
    job->calls.map = map;
    job->calls.contexts[STEP_MAP] = context;
}

void recut_job_set_combine(recut_job *job, recut_reduce_function *combine, void *context) {
    job->calls.reduce[STEP_COMBINE] = combine;
    job->calls.contexts[STEP_COMBINE] = context;
}

void recut_job_set_reduce(recut_job *job, recut_reduce_function *reduce, void *context) {
    job->calls.reduce[STEP_REDUCE] = reduce;
    job->calls.contexts[STEP_REDUCE] = context;
}

void recut_job_set_thread_state(recut_job *job, size_t size, void (*release)(void *state, void *context),
                                void *context) {
    job->calls.state_size = size;
    job->calls.release_state = release;
    job->calls.state_context = context;
}

recut_status recut_job_run(recut_job *job, recut_error *error) {
    recut_error ignored;
    recut_error *err = error != NULL ? error : &ignored;
    counters_free(&job->counts);
    if (input_count(job) == 0) {
        return FAIL(err, RECUT_USAGE, "the job has no input: call recut_job_add_input");
    }
    TRY(output_name_check(job->options, err));
    job_plan plan = {.options = job->options,
                     .inputs = (const char *const *)job->inputs.items,
                     .input_count = input_count(job)};
    shell_commands commands;
    job_use_shell_commands(&plan, &commands);
    recut_status status = callbacks_join_plan(&job->calls, &plan, err);
    if (status == RECUT_OK) {
        status = job_run(&plan, &job->counts, err);
        callbacks_release_threads(&job->calls);
    }
    return publish_failure(job->options, status, err, error);
}

void recut_job_cancel(recut_job *job) {
    job->cancel.cancelled = true;
}

int64_t recut_job_counter(const recut_job *job, const char *group, const char *name) {
    return counters_value(&job->counts, slice_of(group), slice_of(name));
}
