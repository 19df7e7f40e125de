#include "job/job.h"

#include "base/diagnostic.h"
#include "job/phases.h"

#include <sys/resource.h>
#include <unistd.h>

/* What one thread's share of the reading, and its task's buffers and pipes, come to. */
#define MEMORY_PER_THREAD (4 * MIB)
enum { DESCRIPTORS_PER_THREAD = 20 };

void job_use_shell_commands(job_plan *plan, shell_commands *storage) {
    const buffer *texts[STEP_KINDS] = {&plan->options->map, &plan->options->combine, &plan->options->reduce};
    for (size_t step = 0; step < STEP_KINDS; step++) {
        if (texts[step]->data != NULL) {
            char **arguments = storage->arguments[step];
            arguments[0] = "/bin/sh";
            arguments[1] = "-c";
            arguments[2] = (char *)texts[step]->data;
            arguments[3] = NULL;
            plan->steps[step].command = arguments;
        }
    }
}

static bool has_combiner(const engine *e) {
    return !step_passes_through(&e->plan->steps[STEP_COMBINE]);
}

static bool reads_plain_form(const job_step *map) {
    return step_passes_through(map) && map->format_records == NULL;
}

/* Only a file that exists can be an input, which spares most jobs a second listing. Inputs that
 * cannot be listed are for the engine to report. */
static recut_status check_rejects(const job_plan *plan, recut_error *err) {
    const char *rejects = option_string(&plan->options->rejects);
    recut_status status = refuse_shared_output(plan->options, err);
    bool exists = rejects != NULL && access(rejects, F_OK) == 0;
    for (size_t i = 0; exists && status == RECUT_OK && i < plan->input_count; i++) {
        listing files = {0};
        if (access(plan->inputs[i], F_OK) == 0 &&
            listing_make(plan->options, &plan->inputs[i], 1, &files, err) == RECUT_OK) {
            status = listing_refuse_overwrite(&files, rejects, "rejects", err);
        }
        listing_free(&files);
    }
    return status;
}

static recut_status check_arguments(const job_plan *plan, recut_error *err) {
    TRY(options_check_scope(plan->options, SCOPES_OF_JOBS, "a job", err));
    for (step_kind step = STEP_COMBINE; plan->options->reducers == 0 && step <= STEP_REDUCE; step++) {
        if (!step_passes_through(&plan->steps[step])) {
            return FAIL_AS(err, STEP_WITHOUT_SORT, NULL, step_name(step));
        }
    }
    TRY(output_choose_codec(plan->options, &(codec){CODEC_NONE}, err));
    return check_rejects(plan, err);
}

static recut_status check_form(const job_plan *plan, const form *f, recut_error *err) {
    slice ending = form_terminator(f);
    if (plan->options->reducers > 0 && reads_plain_form(&plan->steps[STEP_MAP]) &&
        (ending.length == 0 || ending.data[ending.length - 1] != '\n')) {
        return FAIL_AS(err, SORT_NEEDS_LINES, NULL);
    }
    return RECUT_OK;
}

/* The framing may hang on the names of files that are elsewhere, so its faults are left to that engine. */
recut_status job_check(const job_plan *plan, recut_error *err) {
    TRY(check_arguments(plan, err));
    read_config config;
    form f = {0};
    bool opens = read_config_open(plan->options, plan->inputs, plan->input_count, &config, err) == RECUT_OK &&
                 form_open_for_job(&config.framing, &f, err) == RECUT_OK;
    recut_status status = opens ? check_form(plan, &f, err) : RECUT_OK;
    form_close(&f);
    read_config_close(&config);
    return status;
}

static recut_status open_form(engine *e, recut_error *err) {
    const recut_options *o = e->options;
    e->keeps_own_bytes = e->plan->own_bytes && !form_is_requested(o);
    if (e->keeps_own_bytes) {
        return RECUT_OK;
    }
    TRY(form_open_for_job(&e->in.config.framing, &e->form, err));
    e->in.config.validator = form_validator(&e->form);
    return check_form(e->plan, &e->form, err);
}

static size_t affordable_threads(const recut_options *options) {
    struct rlimit descriptors = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_NOFILE, &descriptors);
    size_t most = min_size(options_memory(options) / (2 * MEMORY_PER_THREAD),
                           descriptors.rlim_cur / DESCRIPTORS_PER_THREAD);
    return max_size(1, min_size(options_threads(options), most));
}

/* Reducers that only pass lines to standard output go one at a time, each sorting on every thread, since all
 * but the first would have to spool. */
static recut_status open_shuffle(engine *e, recut_error *err) {
    const job_step *reduce = &e->plan->steps[STEP_REDUCE];
    bool one_at_a_time = step_passes_through(reduce) && e->out.standard != NULL;
    e->reduce_threads = one_at_a_time ? 1 : min_size(e->map_threads, e->options->reducers);
    uint64_t memory = options_memory(e->options);
    memory -= min_size(memory / 2, e->map_threads * MEMORY_PER_THREAD);
    if (has_combiner(e)) {
        memory -= memory / 2;
        e->combiner_memory = max_size(1, memory / e->map_threads);
    }
    shuffle_plan plan = {.output = step_reads(reduce),
                         .partitions = e->options->reducers,
                         .threads = e->map_threads,
                         .readers = e->reduce_threads,
                         .memory = memory,
                         .tmp = options_tmp(e->options),
                         .cancel = e->options->cancel,
                         .progress = e->options->progress};
    return shuffle_open(&plan, &e->sorted, err);
}

static recut_status prepare(engine *e, recut_error *err) {
    TRY(check_arguments(e->plan, err));
    TRY(input_set_open(&e->reader_options, e->plan->inputs, e->plan->input_count, &e->in, err));
    TRY(open_form(e, err));
    TRY(output_open(e->plan, &e->out, err));
    e->map_threads = affordable_threads(e->options);
    return e->options->reducers > 0 ? open_shuffle(e, err) : RECUT_OK;
}

static bool needs_mappers(const engine *e) {
    const job_step *map = &e->plan->steps[STEP_MAP];
    return e->sorted == NULL || has_combiner(e) || !reads_plain_form(map) || map->take_line != NULL;
}

static recut_status check_running(const engine *e, recut_error *err) {
    if (e->failure->code != RECUT_OK) {
        *err = *e->failure;
        return err->code;
    }
    return is_cancelled(&e->stopping) ? FAIL_CANCELLED(err) : RECUT_OK;
}

/* The output comes last of all, so that nothing can fail once it is there. */
static recut_status run(engine *e, recut_error *err) {
    TRY(prepare(e, err));
    (needs_mappers(e) ? run_mappers : run_sort_without_mappers)(e);
    TRY(check_running(e, err));
    if (e->sorted != NULL) {
        run_reducers(e);
        TRY(check_running(e, err));
    }
    e->totals->built_in[BYTES_WRITTEN] += e->out.bytes;
    TRY(input_set_finish(&e->in, err));
    return output_commit(&e->out, err);
}

recut_status job_run(const job_plan *plan, counters *totals, recut_error *err) {
    recut_error failure = {.code = RECUT_OK};
    engine e = {.plan = plan,
                .options = plan->options,
                .stopping = {.parent = plan->options->cancel},
                .log = {.options = plan->options},
                .reader_options = *plan->options,
                .lock = PTHREAD_MUTEX_INITIALIZER,
                .totals = totals,
                .failure = &failure};
    recut_options_on_diagnostic(&e.reader_options, task_log_reader_warning, &e.log);
    recut_status status = run(&e, err);
    task_log_close(&e.log);
    e.reader_options = *plan->options;
    status = input_set_finish_if_cut_off(&e.in, status, err);
    shuffle_close(e.sorted);
    output_close(&e.out);
    form_close(&e.form);
    input_set_close(&e.in);
    pthread_mutex_destroy(&e.lock);
    return status;
}
