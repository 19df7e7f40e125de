#include "support/configs.h"

#include "reader/input_set.h"
#include "support/seeking.h"
#include "support/staged_input.h"

#include <inttypes.h>
#include <stdio.h>

static const char *const input_name = "-";

void config_describe(test_config w, buffer *text) {
    static const char *const routes[ROUTES] = {"input set", "counting", "cursor", "seeking"};
    ADD_FORMATTED(text, "%s, %s, %zu threads, split size %zu, ", routes[w.route], isa_name(w.kernel),
                  w.threads, w.split);
    ADD_FORMATTED(text, w.read_size == 0 ? "a file" : "a pipe giving %zu bytes", w.read_size);
}

static void require(recorder *r, bool holds, const char *promise, uint64_t offset) {
    if (!holds && r->complaint->length == 0) {
        ADD_FORMATTED(r->complaint, "at %" PRIu64 " it is not true that %s", offset, promise);
    }
}

static bool is_in_sample(const recorder *r, uint64_t offset, slice bytes) {
    slice all = r->sample->bytes;
    return offset + bytes.length <= all.length &&
           (bytes.length == 0 || memcmp(all.data + offset, bytes.data, bytes.length) == 0);
}

static void record_head(recorder *r, const input *in) {
    add_bytes(&r->outcome->header, in->header.data, in->header.length);
    if (in->framing.type == &framing_csv) {
        add_bytes(&r->outcome->sep, in->framing.dialect.sep.data, in->framing.dialect.sep.length);
    }
    r->offset = in->start.offset;
    r->number = 1;
}

void record_batch(recorder *r, const batch *b) {
    uint64_t at = b->start.offset;
    if (!r->begun) {
        require(r, b->first, "the first batch says so", at);
        record_head(r, b->input);
    }
    require(r, !r->ended, "nothing follows the last batch", at);
    require(r, at == r->offset, "batches leave no gap", at);
    require(r, b->start.number == r->number, "numbers run on", at);
    require(r, is_in_sample(r, at, (slice){b->bytes, b->length}), "a batch holds the file's bytes", at);
    r->begun = true;
    r->ended = b->last;
    r->offset = at + b->length;
    r->number += b->count;
    add_bytes(&r->cuts, &b->start, sizeof b->start);

    if (r->only_counts) {
        r->outcome->unlisted += b->count;
        return;
    }
    line_finder lines = {0};
    for (size_t i = 0; i < b->count; i++) {
        span s = b->spans[i];
        require(r, s.begin <= s.end && s.end <= b->length, "a record lies in its batch", at + s.begin);
        extent record = {at + s.begin, s.end - s.begin, batch_line_at(b, s.begin, &lines)};
        add_bytes(&r->outcome->records, &record, sizeof record);
    }
}

static recut_status commit_batch(void *context, const batch *b, void *scratch, recut_error *err) {
    (void)scratch;
    (void)err;
    record_batch(context, b);
    return RECUT_OK;
}

/* It may run beside commit_batch, so the two write nothing in common. */
static recut_status take_reject(void *context, const reject *bad, recut_error *err) {
    recorder *r = context;
    if (!is_in_sample(r, bad->offset, bad->bytes) || bad->reason[0] == '\0') {
        return FAIL(err, RECUT_TASK, "the stretch at %" PRIu64 " lacks its bytes or its reason", bad->offset);
    }
    extent stretch = {bad->offset, bad->bytes.length, bad->line};
    add_bytes(&r->outcome->stretches, &stretch, sizeof stretch);
    add_text(&r->outcome->reasons, bad->reason);
    add_text(&r->outcome->reasons, "\n");
    return RECUT_OK;
}

static void take_warning(void *context, const recut_diagnostic *warning) {
    outcome *o = ((recorder *)context)->outcome;
    o->warnings++;
    ADD_FORMATTED(&o->messages, "[%s] %s\n", warning->code, warning->text);
}

static bool is_fit(const void *context, void *scratch, const batch *b, slice record, bad_stretch *bad) {
    (void)context, (void)scratch, (void)b;
    if (memchr(record.data, UNFIT, record.length) == NULL) {
        return true;
    }
    snprintf(bad->reason, sizeof bad->reason, "unfit");
    return false;
}

static void adjust(read_config *how, isa kernel, recorder *r) {
    how->framing.isa = kernel;
    how->takes_wide_text = true; /* as random bytes may seem to be */
    how->validator.accepts = r->sample->validated ? is_fit : NULL;
    if (r->sample->rejects) {
        read_config_set_aside(how, (reject_handler){take_reject, r});
    }
}

static void record_ending(recorder *r, recut_status status, const recut_error *err) {
    if (status == RECUT_OK || status == RECUT_END) {
        return;
    }
    require(r, err->code == status, "an error holds its code", err->offset);
    r->outcome->status = status;
    r->outcome->offset = err->offset;
    r->outcome->line = err->line;
    ADD_FORMATTED(&r->outcome->messages, "[%s] %s", recut_error_diagnostic(err).code, err->text);
}

void record_cursor(recorder *r, cursor *c) {
    const batch *b = NULL;
    recut_error err;
    recut_status status = RECUT_OK;
    while ((status = cursor_next(c, &b, &err)) == RECUT_OK) {
        record_batch(r, b);
    }
    record_ending(r, status, &err);
}

static void read_by_input_set(const recut_options *options, test_config w, recorder *r) {
    input_set in = {0};
    recut_error err;
    recut_status status = input_set_open(options, &input_name, 1, &in, &err);
    if (status == RECUT_OK) {
        adjust(&in.config, w.kernel, r);
        if (r->only_counts) {
            read_config_only_count(&in.config);
        }
        stage_input(&r->sample->bytes, w.read_size);
        consumer use = {.context = r, .commit = commit_batch};
        status = input_set_read(&in, &use, &err);
        stage_input(NULL, 0);
    }
    record_ending(r, status, &err);
    input_set_close(&in);
}

static void read_by_cursor(const recut_options *options, test_config w, recorder *r) {
    read_config how = {0};
    cursor *c = NULL;
    recut_error err;
    recut_status status = read_config_open(options, &input_name, 1, &how, &err);
    if (status == RECUT_OK) {
        adjust(&how, w.kernel, r);
        status = cursor_open(&how, input_name, staged_stream(r->sample->bytes, w.read_size), &c, &err);
    }
    record_ending(r, status, &err);
    if (status == RECUT_OK) {
        record_cursor(r, c);
        if (w.route == BY_SEEKING && w.read_size == 0) {
            check_seeking(r, c, w.split);
        }
        cursor_close(c);
    }
    read_config_close(&how);
}

bool read_one_config(const sample *s, test_config w, outcome *result, buffer *complaint) {
    recorder r = {
        .sample = s, .outcome = result, .complaint = complaint, .only_counts = w.route == BY_COUNTING};
    recut_options *options = sample_options(s);
    options->jobs = w.threads;
    options->split_size = w.split;
    options->adviser = NULL; /* random bytes suggest other options, and that has tests of its own */
    recut_options_on_diagnostic(options, take_warning, &r);
    (w.route == BY_INPUT_SET || r.only_counts ? read_by_input_set : read_by_cursor)(options, w, &r);
    require(&r, result->status != RECUT_OK || (r.ended && r.offset == s->bytes.length),
            "a last batch ends the file", r.offset);
    recut_options_free(options);
    buffer_free(&r.cuts);
    return complaint->length == 0;
}
