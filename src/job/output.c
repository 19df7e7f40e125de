#include "job/output.h"

#include <inttypes.h>
#include <stdio.h>

#define RELEASED_AT_ONCE (256 * KIB)

recut_status output_choose_codec(const recut_options *options, codec *chosen, recut_error *err) {
    if (options->compress.data != NULL) {
        TRY(codec_named(option_string(&options->compress), chosen, err));
    }
    if (*chosen != CODEC_NONE && is_standard_output(option_string(&options->output))) {
        return FAIL(err, RECUT_USAGE,
                    OPTION("compress") " is for part files: name their directory with " OPTION("output"));
    }
    return RECUT_OK;
}

recut_status output_open(const job_plan *plan, job_output *out, recut_error *err) {
    const char *path = option_string(&plan->options->output);
    out->plan = plan;
    TRY(output_choose_codec(plan->options, &out->compression, err));
    return is_standard_output(path) ? sink_open(NULL, plan->options->cancel, &out->standard, err)
                                    : part_folder_open(path, &out->folder, err);
}

static recut_status mark_success(job_output *out, recut_error *err) {
    sink *mark = NULL;
    TRY(part_folder_add(out->folder, "_SUCCESS", CODEC_NONE, &mark, err));
    recut_status status = sink_commit(mark, err);
    sink_free(mark);
    return status;
}

recut_status output_commit(job_output *out, recut_error *err) {
    if (out->standard != NULL) {
        return sink_commit(out->standard, err);
    }
    if (!out->plan->omits_success_mark) {
        TRY(mark_success(out, err));
    }
    return part_folder_commit(out->folder, out->plan->options->cancel, err);
}

void output_close(job_output *out) {
    part_folder_free(out->folder);
    sink_free(out->standard);
}

part part_begin(job_output *out, uint64_t sequence, uint64_t number) {
    return (part){out, sequence, number, NULL, {.file.folder = options_tmp(out->plan->options)}};
}

static recut_status create_file(part *p, recut_error *err) {
    const job_plan *plan = p->out->plan;
    const char *usual_prefix = plan->options->reducers > 0 ? "part-r-" : "part-m-";
    char name[128];
    snprintf(name, sizeof name, "%s%05" PRIu64, plan->part_prefix != NULL ? plan->part_prefix : usual_prefix,
             p->number);
    TRY(part_folder_add(p->out->folder, name, p->out->compression, &p->file, err));
    sink_use_threads(p->file, p->out->threads_per_part, p->out->memory_per_part);
    return RECUT_OK;
}

static recut_status release_waiting(part *p, recut_error *err) {
    buffer piece = {0};
    recut_status status = RECUT_OK;
    while (status == RECUT_OK && spool_left(&p->waiting) > 0) {
        status = spool_take(&p->waiting, min_size(spool_left(&p->waiting), RELEASED_AT_ONCE), &piece, err);
        if (status == RECUT_OK) {
            status = sink_write(p->out->standard, piece.data, piece.length, err);
        }
    }
    buffer_free(&piece);
    spool_clear(&p->waiting);
    return status;
}

recut_status part_write(part *p, slice bytes, recut_error *err) {
    if (bytes.length == 0) {
        return RECUT_OK;
    }
    p->out->bytes += bytes.length;
    if (p->out->folder != NULL) {
        if (p->file == NULL) {
            TRY(create_file(p, err));
        }
        return sink_write(p->file, bytes.data, bytes.length, err);
    }
    if (p->out->turn != p->sequence) {
        return spool_append(&p->waiting, bytes.data, bytes.length, err);
    }
    TRY(release_waiting(p, err));
    return sink_write(p->out->standard, bytes.data, bytes.length, err);
}

recut_status part_take(part *p, buffer *bytes, recut_error *err) {
    if (p->file == NULL) {
        TRY(part_write(p, buffer_slice(bytes), err));
        bytes->length = 0;
        return RECUT_OK;
    }
    p->out->bytes += bytes->length;
    return sink_take(p->file, bytes, err);
}

recut_status part_end(part *p, recut_error *err) {
    if (p->out->standard != NULL) {
        TRY(release_waiting(p, err));
        TRY(sink_flush(p->out->standard, err));
        p->out->turn++;
        return RECUT_OK;
    }
    if (p->file == NULL && !p->out->plan->omits_empty_parts) {
        TRY(create_file(p, err));
    }
    return p->file != NULL ? sink_commit(p->file, err) : RECUT_OK;
}

void part_free(part *p) {
    sink_free(p->file);
    p->file = NULL;
    spool_clear(&p->waiting);
}
