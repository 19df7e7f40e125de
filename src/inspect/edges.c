#include "inspect/edges.h"

#include "inspect/trial.h"
#include "reader/cursor.h"
#include "reader/edges/judge.h"

#include <inttypes.h>

/* A larger file is not read through only to see whether its trailer counts its records. */
#define MOST_COUNTED GIB

static recut_status read_on(cursor *c, bool *has_ended, recut_error *err) {
    recut_status status = RECUT_OK;
    for (const batch *b = NULL; status == RECUT_OK;) {
        status = cursor_next(c, &b, err);
        *has_ended |= status == RECUT_OK && b->last;
    }
    return status == RECUT_NO_MEMORY || status == RECUT_CANCELLED ? status : RECUT_OK;
}

static recut_status judge_rest(cursor *c, edge_judgement *j, recut_error *err) {
    bool has_ended = false;
    TRY(read_on(c, &has_ended, err));
    return edges_judge(cursor_input(c), cursor_edges(c), has_ended, j, err);
}

/* The last rows are read from a guessed cut. If that is wrong they look like no table, and so like no footer.
 */
static recut_status judge_ends(cursor *c, edge_judgement *j, recut_error *err) {
    const input *in = cursor_input(c);
    cursor_seek(c, &in->start, in->start.offset + RANGE_BYTES);
    TRY(judge_rest(c, j, err));
    cut near_end = *cursor_position(c);
    const cut like = near_end;
    guess_quality quality = GUESS_NONE;
    TRY(cursor_guess(c, max_size(in->size - RANGE_BYTES, like.offset), RANGE_BYTES, &like, &near_end,
                     &quality, err));
    if (quality == GUESS_NONE || in->framing.counts_lines) {
        return RECUT_OK;
    }
    cursor_seek(c, &near_end, CURSOR_TO_THE_END);
    TRY(judge_rest(c, j, err));
    if (!j->footer.has_unexplained_number || in->size > MOST_COUNTED) {
        j->footer.has_unexplained_number = false;
        return RECUT_OK;
    }
    cursor_seek(c, &in->start, CURSOR_TO_THE_END);
    return judge_rest(c, j, err);
}

static recut_status judge_file(const recut_options *options, const file_sample *sample, const char *name,
                               stream **bytes, edge_judgement *j, recut_error *err) {
    const bool seeks =
        !sample->is_whole && (*bytes)->read_at != NULL && (*bytes)->size > 2 * (size_t)RANGE_BYTES;
    read_config config;
    cursor *c = NULL;
    recut_status status = read_config_open(options, &name, 1, &config, err);
    config.silent = config.takes_wide_text = true;
    config.hears_of_edges = options;
    read_config_drop_bad_records(&config);
    stream *read = NULL;
    if (status == RECUT_OK && seeks) {
        read = *bytes;
        *bytes = NULL;
    } else if (status == RECUT_OK) {
        status = sample_open(sample, &read, err);
    }
    status = status == RECUT_OK ? cursor_open(&config, name, read, &c, err) : status;
    if (status == RECUT_OK) {
        status = seeks ? judge_ends(c, j, err) : judge_rest(c, j, err);
    }
    cursor_close(c);
    read_config_close(&config);
    return status == RECUT_NO_MEMORY || status == RECUT_CANCELLED ? status : RECUT_OK;
}

static bool may_propose(const proposal *p, const char *name) {
    return proposal_value(p, name) == NULL && p->option_count + 1 < MOST_PROPOSED_OPTIONS;
}

recut_status inspection_propose_edges(inspection *result, const recut_options *given, const char *name,
                                      stream **bytes, recut_error *err) {
    proposal *p = &result->candidates[0].proposal;
    recut_options *options = NULL;
    edge_judgement j = {0};
    recut_status status = trial_options(given, p, &options, err);
    if (status == RECUT_OK) {
        options->quiet = true;
        status = judge_file(options, &result->sample, name, bytes, &j, err);
    }
    recut_options_free(options);
    TRY(status);
    if (j.subheader.kind != NULL && may_propose(p, "skip-after-header")) {
        propose_number(p, "skip-after-header", j.subheader.records);
        proposal_explain(p, "Under the header stand %s.", j.subheader.kind);
    }
    if (j.footer.kind == NULL || !may_propose(p, "footer") || !may_propose(p, "trailer")) {
        return RECUT_OK;
    }
    if (j.footer.pattern[0] == '\0' || j.footer.records > 1) {
        propose_number(p, "footer", j.footer.records);
    }
    if (j.footer.pattern[0] != '\0') {
        propose_text(p, "trailer", slice_of(j.footer.pattern));
    }
    proposal_explain(p, "It ends in %s: %s", j.footer.kind, j.footer.excerpt);
    return j.footer.has_unexplained_number
               ? inspection_note(result, err,
                                 "No number in the trailer is that of the %" PRIu64 " records before it. "
                                 "If one is meant to be, records were lost or added.",
                                 j.footer.number - j.footer.records - j.subheader.records)
               : RECUT_OK;
}
