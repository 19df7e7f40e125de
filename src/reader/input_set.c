#include "reader/input_set.h"

#include "base/escape.h"
#include "base/path.h"
#include "options/warn.h"
#include "reader/hints.h"
#include "source/file.h"
#include "source/source.h"

#include <errno.h>
#include <inttypes.h>
#include <sys/stat.h>

static recut_status publish_rejects(input_set *in, recut_error *err) {
    in->finished = true;
    TRY(sink_commit(in->rejects, err));
    const recut_options *options = in->config.options;
    uint64_t count = in->limit.rejected;
    if (count > 0) {
        WARN(options, RECORDS_SET_ASIDE, NULL, count, count == 1 ? "record was" : "records were",
             ESCAPED(option_string(&options->rejects)), in->rejected_bytes,
             in->rejected_bytes == 1 ? "byte" : "bytes");
    }
    return RECUT_OK;
}

static recut_status write_reject(void *context, const reject *bad, recut_error *err) {
    input_set *in = context;
    buffer_recycle(&in->reject_line);
    TRY(reject_describe(bad, &in->reject_line, err));
    in->rejected_bytes += bad->bytes.length;
    TRY(sink_write(in->rejects, in->reject_line.data, in->reject_line.length, err));
    recut_status status = reject_limit_add(&in->limit, bad->reason, err);
    TRY(status != RECUT_OK ? publish_rejects(in, err) : RECUT_OK);
    return status;
}

/* Rejects may join the records on a terminal or in a pipe, but in a file one would replace the other. */
recut_status refuse_shared_output(const recut_options *options, recut_error *err) {
    const char *output = option_string(&options->output);
    const char *rejects = option_string(&options->rejects);
    if (rejects == NULL || (output == NULL && is_standard_output(rejects))) {
        return RECUT_OK;
    }
    const char *written = is_standard_output(output) ? "/dev/stdout" : output;
    struct stat facts;
    bool replaces = stat(written, &facts) != 0 || S_ISREG(facts.st_mode);
    if ((output != NULL && strcmp(output, rejects) == 0) ||
        (replaces && path_same_file(written, is_standard_output(rejects) ? "/dev/stdout" : rejects))) {
        return FAIL(err, RECUT_USAGE,
                    "%s and " OPTION("rejects") " both name %s\n  give the rejects a file of their own",
                                     output != NULL ? OPTION("output") : "standard output", ESCAPED(rejects));
    }
    return RECUT_OK;
}

static recut_status open_rejects(input_set *in, recut_error *err) {
    const char *rejects = option_string(&in->config.options->rejects);
    TRY(reject_limit_open(in->config.options, &in->limit, err));
    if (rejects == NULL) {
        return RECUT_OK;
    }
    in->original = in;
    in->config.limit = &in->limit;
    TRY(refuse_shared_output(in->config.options, err));
    TRY(listing_refuse_overwrite(&in->files, rejects, "rejects", err));
    read_config_set_aside(&in->config, (reject_handler){write_reject, in});
    return sink_open(rejects, in->config.options->cancel, &in->rejects, err);
}

recut_status input_set_open(const recut_options *options, const char *const *inputs, size_t input_count,
                            input_set *in, recut_error *err) {
    *in = (input_set){0};
    TRY(listing_make(options, inputs, input_count, &in->files, err));
    return input_set_open_listed(options, in, err);
}

recut_status input_set_open_listed(const recut_options *options, input_set *in, recut_error *err) {
    recut_status status =
        read_config_open(options, (const char *const *)in->files.paths, in->files.count, &in->config, err);
    if (status == RECUT_USAGE && in->files.count > 0 && in->opener.open == NULL) {
        hints_add_to_refusal(&in->config, &in->files, err);
    }
    TRY(status);
    if (options->output.data != NULL) {
        TRY(listing_refuse_overwrite(&in->files, option_string(&options->output), "output", err));
    }
    return open_rejects(in, err);
}

recut_status input_set_open_unlisted(const recut_options *options, const char *name, input_set *in,
                                     recut_error *err) {
    *in = (input_set){0};
    TRY(read_config_open(options, &name, 1, &in->config, err));
    return open_rejects(in, err);
}

recut_status input_set_open_file(const input_set *in, size_t index, const cancel_token *stopping,
                                 stream **bytes, recut_error *err) {
    const char *path = in->files.paths[index];
    TRY(in->opener.open != NULL ? in->opener.open(in->opener.context, index, stopping, bytes, err)
                                : RECUT_OK);
    return *bytes != NULL ? source_open_stream(in->config.options, name_of_path(path), bytes, err)
                          : source_open_listed(in->config.options, &in->files, index, stopping, bytes, err);
}

recut_status input_set_finish(input_set *in, recut_error *err) {
    const record_validator *validator = &in->config.validator;
    if (validator->finish != NULL) {
        validator->finish(validator->context, &in->config.framing);
    }
    if (in->rejects == NULL) {
        return RECUT_OK;
    }
    TRY(publish_rejects(in, err));
    return reject_limit_check_at_end(&in->limit, err);
}

recut_status input_set_judge_rejects(const input_set *in, recut_error *err) {
    const reject_limit *limit = in->config.limit;
    recut_status status =
        limit != NULL && !limit->waits_for_end ? reject_limit_check_at_end(limit, err) : RECUT_OK;
    TRY(status != RECUT_OK ? publish_rejects(in->original, err) : RECUT_OK);
    return status;
}

recut_status input_set_finish_if_cut_off(input_set *in, recut_status status, recut_error *err) {
    if (status != RECUT_IO || err->os_errno != EPIPE || in->rejects == NULL || in->finished) {
        return status;
    }
    TRY(publish_rejects(in, err));
    return status;
}

void input_set_close(input_set *in) {
    sink_free(in->rejects);
    buffer_free(&in->reject_line);
    read_config_close(&in->config);
    listing_free(&in->files);
    *in = (input_set){0};
}
