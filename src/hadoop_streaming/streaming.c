#include "hadoop_streaming/streaming.h"

#include "base/escape.h"
#include "hadoop_streaming/paths.h"
#include "hadoop_streaming/splits.h"
#include "hadoop_streaming/steps.h"
#include "hadoop_streaming/workplace.h"
#include "job/job.h"
#include "options/warn.h"

#include <inttypes.h>
#include <sys/stat.h>

typedef struct {
    settings settings; /* first, so that the hooks of the steps can take this whole for it */
    streaming_call *call;
    arguments arguments;
    properties properties;
    workplace workplace;
    words commands[STEP_KINDS];
    words files, absolute_files;
    split_table splits;
    words environment; /* what is the same for every task */
} translation;

static void place_split(void *context, const input *in, uint64_t offset, split_bounds *bounds) {
    splits_place(&((translation *)context)->splits, in->ordinal, offset, bounds);
}

static recut_status append_entries(const words *variables, buffer *entries, recut_error *err) {
    for (size_t i = 0; i < words_count(variables); i++) {
        TRY(buffer_append(entries, words_array(variables)[i], strlen(words_array(variables)[i]) + 1, err));
    }
    return RECUT_OK;
}

static recut_status add_environment(void *context, const task_identity *who, buffer *entries,
                                    recut_error *err) {
    const translation *t = context;
    if (who->step != STEP_REDUCE) {
        static const char *const prefixes[] = {"mapreduce_map_input", "map_input"};
        const hadoop_split *split = splits_numbered(&t->splits, who->number);
        for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
            TRY(buffer_printf(entries, err, "%s_file=file:%s%c", prefixes[i],
                              words_array(&t->absolute_files)[split->file], '\0'));
            TRY(buffer_printf(entries, err, "%s_start=%" PRIu64 "%c", prefixes[i], split->bounds.start,
                              '\0'));
            TRY(buffer_printf(entries, err, "%s_length=%" PRIu64 "%c", prefixes[i], split->length, '\0'));
        }
    }
    return append_entries(&t->environment, entries, err);
}

/* Hadoop joins the values of -cmdenv with spaces, and cuts them apart again at every space. */
static recut_status add_cmdenv(translation *t, words *pieces, recut_error *err) {
    const words *given = &t->arguments.values[ARG_CMDENV];
    for (size_t i = 0; i < words_count(given); i++) {
        TRY(words_add_pieces(pieces, words_array(given)[i], " ", err));
    }
    for (size_t i = 0; i < words_count(pieces); i++) {
        const char *piece = words_array(pieces)[i];
        if (strchr(piece, '=') != NULL) {
            TRY(words_printf(&t->environment, err, "%s", piece));
        } else {
            WARN(t->call->options, HADOOP_CMDENV, NULL, ESCAPED(piece));
        }
    }
    return RECUT_OK;
}

/* SCRATCH starts empty. Later entries beat earlier ones. */
static recut_status make_environment(translation *t, words *scratch, recut_error *err) {
    properties *p = &t->properties;
    int64_t longest = -1;
    TRY(properties_number(p, "stream.jobconf.truncate.limit", -1, &longest, err));
    for (size_t i = 0; i < properties_count(p); i++) {
        TRY(property_export(properties_at(p, i), longest < 0 ? SIZE_MAX : (size_t)longest, &t->environment,
                            err));
    }
    TRY(words_printf(&t->environment, err, "HADOOP_ROOT_LOGGER="));
    TRY(add_cmdenv(t, scratch, err));
    TRY(path_add_absolute(options_tmp(t->call->options), scratch, err));
    return words_printf(&t->environment, err, "TMPDIR=%s", words_last(scratch));
}

/* The properties that submitting a job sets. */
static recut_status describe_job(translation *t, words *scratch, recut_error *err) {
    TRY(words_printf(scratch, err, "%zu", splits_count(&t->splits)));
    TRY(properties_set(&t->properties, "mapreduce.job.maps", words_last(scratch), err));
    TRY(path_add_absolute(option_string(&t->call->options->output), scratch, err));
    TRY(words_printf(scratch, err, "file:%s", words_last(scratch)));
    TRY(properties_set(&t->properties, "mapreduce.output.fileoutputformat.outputdir", words_last(scratch),
                       err));
    for (size_t i = 0; argument(&t->arguments, ARG_VERBOSE) != NULL && i < properties_count(&t->properties);
         i++) {
        property listed = properties_at(&t->properties, i);
        TRY(words_printf(scratch, err, "STREAM: %s=%s", listed.name, listed.value));
        t->call->take_log(t, slice_of(words_last(scratch)));
    }
    return RECUT_OK;
}

static recut_status with_scratch(recut_status (*step)(translation *, words *, recut_error *), translation *t,
                                 recut_error *err) {
    words scratch = {0};
    recut_status status = step(t, &scratch, err);
    words_free(&scratch);
    return status;
}

static recut_status make_commands(translation *t, recut_error *err) {
    static const char *const options[STEP_KINDS] = {"-mapper", "-combiner", "-reducer"};
    TRY(workplace_open(&t->workplace, &t->arguments, options_tmp(t->call->options), err));
    for (step_kind step = 0; step < STEP_KINDS; step++) {
        const char *text = t->settings.commands[step];
        if (text != NULL) {
            TRY(workplace_command(&t->workplace, options[step], text, &t->commands[step], err));
        }
    }
    return RECUT_OK;
}

/* What Hadoop checks when the job is submitted, in its order. */
static recut_status submit(translation *t, recut_error *err) {
    const char *output = option_string(&t->call->options->output);
    struct stat about;
    if (lstat(output, &about) == 0) {
        return FAIL(err, RECUT_IO, "%s: the output directory already exists; remove it, or name another",
                    ESCAPED(output));
    }
    const properties *p = &t->properties;
    subdirectory_rule rule =
        properties_flag(p, "mapreduce.input.fileinputformat.input.dir.recursive", false) ? SUBDIRECTORIES_READ
        : properties_flag(p, "mapreduce.input.fileinputformat.input.dir.nonrecursive.ignore.subdirs", false)
            ? SUBDIRECTORIES_SKIPPED
            : SUBDIRECTORIES_FAIL;
    const words *lists = &t->arguments.values[ARG_INPUT];
    for (size_t i = 0; i < words_count(lists); i++) {
        TRY(path_add_inputs(words_array(lists)[i], rule, &t->files, err));
    }
    for (size_t i = 0; i < words_count(&t->files); i++) {
        TRY(path_add_absolute(words_array(&t->files)[i], &t->absolute_files, err));
    }
    return splits_make(&t->settings, p, t->call->options, &t->files, &t->splits, err);
}

static recut_status run_job(translation *t, recut_error *err) {
    /* To the engine, no inputs at all would mean standard input. */
    static const char *const nothing[] = {"/dev/null"};
    const settings *s = &t->settings;
    const properties *p = &t->properties;
    bool has_files = words_count(&t->files) > 0;
    job_plan plan = {
        .options = t->call->options,
        .inputs = has_files ? (const char *const *)words_array(&t->files) : nothing,
        .input_count = has_files ? words_count(&t->files) : COUNT_OF(nothing),
        .context = t,
        .own_bytes = !s->has_own_framing || s->format == FORMAT_RECUT,
        .place_split = place_split,
        .maps_empty_files = has_files && s->format != FORMAT_N_LINE,
        .directory = t->workplace.directory.length > 0 ? option_string(&t->workplace.directory) : NULL,
        .add_environment = add_environment,
        .reporter_prefix = properties_text(p, "stream.stderr.reporter.prefix", NULL),
        .take_log = t->call->take_log,
        .prints_messages = true,
        .forgives_exit_status = !properties_flag(p, "stream.non.zero.exit.is.failure", true),
        .drops_output_of_no_input = true,
        .part_prefix = "part-",
        .omits_empty_parts = argument(&t->arguments, ARG_LAZY_OUTPUT) != NULL,
        .omits_success_mark = !properties_flag(p, "mapreduce.fileoutputcommitter.marksuccessfuljobs", true),
    };
    steps_choose(s, plan.steps);
    for (step_kind step = 0; step < STEP_KINDS; step++) {
        plan.steps[step].command = words_array(&t->commands[step]);
    }
    return job_run(&plan, &t->call->totals, err);
}

static recut_status translate_and_run(translation *t, recut_error *err) {
    streaming_call *call = t->call;
    TRY(arguments_parse(call->arguments, call->argument_count, call->options, &t->arguments, err));
    call->wants_help = argument(&t->arguments, ARG_HELP) != NULL || argument(&t->arguments, ARG_INFO) != NULL;
    if (call->wants_help) {
        return RECUT_OK;
    }
    TRY(settings_gather(&t->arguments, call->options, &t->properties, err));
    TRY(settings_read(&t->arguments, &t->properties, call->options, &t->settings, err));
    TRY(make_commands(t, err));
    recut_status status = submit(t, err);
    if (status != RECUT_OK) {
        call->exit_status = status == RECUT_IO ? STREAMING_NOT_SUBMITTED : STREAMING_FAILED;
        return status;
    }
    TRY(with_scratch(describe_job, t, err));
    TRY(with_scratch(make_environment, t, err));
    return run_job(t, err);
}

recut_status streaming_run(streaming_call *call, recut_error *err) {
    translation t = {.call = call};
    recut_status status = translate_and_run(&t, err);
    if (status != RECUT_OK && call->exit_status == 0) {
        call->exit_status = STREAMING_FAILED;
    }
    words_free(&t.environment);
    splits_free(&t.splits);
    words_free(&t.absolute_files);
    words_free(&t.files);
    for (step_kind step = 0; step < STEP_KINDS; step++) {
        words_free(&t.commands[step]);
    }
    workplace_close(&t.workplace);
    settings_free(&t.settings);
    properties_free(&t.properties);
    arguments_free(&t.arguments);
    return status;
}
