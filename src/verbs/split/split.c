#include "verbs/split/split.h"

#include "base/escape.h"
#include "base/os.h"
#include "options/warn.h"
#include "reader/input_set.h"
#include "record/output_name.h"
#include "source/file_facts.h"
#include "verbs/split/layout.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    input_set in;
    part_writer writer;
    const layout *layout; /* NULL while it is undecided */
    void *state;
} splitter;

static const layout *layout_for(const batch *b) {
    static const layout *const layouts[] = {[LAYOUT_FLAT] = &layout_flat,
                                            [LAYOUT_JSON_CONTAINER] = &layout_json,
                                            [LAYOUT_XML_DOCUMENT] = &layout_xml,
                                            [LAYOUT_UNDECIDED] = NULL};
    const framing *f = &b->input->framing;
    const part_rules *rules = &f->type->parts;
    return layouts[rules->layout != NULL ? rules->layout(f, (slice){b->bytes, b->length}) : LAYOUT_FLAT];
}

static recut_status write_batch(void *context, const batch *b, void *scratch, recut_error *err) {
    (void)scratch;
    splitter *s = context;
    bool begins = b->first || s->layout == NULL;
    const layout *l = s->layout = s->layout != NULL ? s->layout : layout_for(b);
    if (l == NULL) {
        return RECUT_OK;
    }
    if (s->state == NULL && (s->state = os_calloc(1, l->state_size)) == NULL) {
        return FAIL_MEMORY(err);
    }
    if (begins) {
        TRY(l->begin_file(s->state, b->input, err));
    }
    size_t at = 0;
    for (size_t i = 0; i < b->count; i++) {
        TRY(l->take_gap(s->state, b, at, b->spans[i].begin, err));
        TRY(l->take_record(s->state, b, i, &s->writer, err));
        at = b->spans[i].end;
    }
    TRY(l->take_gap(s->state, b, at, b->length, err));
    return l->end_batch != NULL ? l->end_batch(s->state, b, &s->writer, err) : RECUT_OK;
}

static recut_status weigh_batch(void *context, const batch *b, void *scratch, recut_error *err) {
    (void)scratch, (void)err;
    part_writer *d = context;
    d->records_left += b->count;
    for (size_t i = 0; i < b->count; i++) {
        d->weight_left += record_weight(batch_record(b, i));
    }
    return RECUT_OK;
}

static recut_status weigh_inputs(splitter *s, recut_error *err) {
    for (size_t i = 0; i < s->in.files.count; i++) {
        const char *path = s->in.files.paths[i];
        if (file_is_read_once(path)) {
            return FAIL(
                err, RECUT_USAGE,
                "%s: --parts reads its input twice, so it needs a file; for a pipe, use --records or --size",
                strcmp(path, "-") == 0 ? "standard input" : ESCAPED(path));
        }
    }
    input_set unheard = s->in;
    unheard.config = read_config_for_rereading(&s->in.config);
    return input_set_read(&unheard, &(consumer){.context = &s->writer, .commit = weigh_batch}, err);
}

static recut_status split_into_folder(splitter *s, recut_error *err) {
    part_writer *d = &s->writer;
    if (d->options->compress.data != NULL) {
        TRY(codec_named(option_string(&d->options->compress), &d->compression, err));
    }
    d->threads = options_threads(d->options);
    d->memory = options_memory(d->options);
    TRY(part_folder_open(option_string(&d->options->output), &d->folder, err));
    s->in.config.framing.makes_parts = true;
    if (d->rule.parts != 0) {
        TRY(weigh_inputs(s, err));
    }
    TRY(input_set_read(&s->in, &(consumer){.context = s, .commit = write_batch}, err));
    TRY(part_writer_finish(d, err));
    if (d->parts == 0) {
        WARN(d->options, NO_PARTS, NULL);
    } else if (d->parts < d->rule.parts) {
        WARN(d->options, FEW_PARTS, NULL, d->parts, d->rule.parts);
    }
    const char *caveat = s->in.config.framing.type->parts.uneven_caveat;
    if (caveat != NULL && d->rule.records == 0 && d->parts > 1) {
        WARN(d->options, UNEVEN_PARTS, NULL, caveat);
    }
    TRY(input_set_finish(&s->in, err));
    return part_folder_commit(d->folder, d->options->cancel, err);
}

recut_status split_inputs(const recut_options *options, const char *const *inputs, size_t input_count,
                          split_rule rule, recut_error *err) {
    TRY(output_name_check(options, err));
    splitter s = {.writer = {.options = options, .rule = rule}};
    recut_status status = input_set_open(options, inputs, input_count, &s.in, err);
    if (status == RECUT_OK) {
        status = split_into_folder(&s, err);
    }
    if (s.state != NULL) {
        s.layout->free_state(s.state);
    }
    free(s.state);
    part_writer_free(&s.writer);
    part_folder_free(s.writer.folder);
    input_set_close(&s.in);
    return status;
}
