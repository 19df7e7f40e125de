#include "reader/hints.h"

#include "base/escape.h"
#include "options/warn.h"
#include "source/file.h"
#include "source/file_facts.h"
#include "source/source.h"

/* The longer sample is for a file whose first record goes on and on, or never comes. */
#define SHORT_SAMPLE (16 * KIB)
#define LONG_SAMPLE MIB

/* Leaves TEXT empty if there is nothing to say. */
static recut_status advise(const read_config *config, const framing *f, const char *path, slice bytes,
                           bool final, uint64_t records, buffer *text, recut_error *err) {
    const adviser *a = config->options->adviser;
    return a != NULL ? a->advise(&(file_start){f, path, bytes, final, records}, text, err) : RECUT_OK;
}

static recut_status keep_until_record(buffer *kept, const batch *b, recut_error *err) {
    const recut_options *options = b->input->framing.options;
    if (b->start.number + b->count > 1 || (options->path.data == NULL && options->members.data == NULL)) {
        buffer_free(kept);
        return RECUT_OK;
    }
    const bool follows = b->start.offset == b->input->start.offset + kept->length;
    return follows ? buffer_append(kept, b->bytes, min_size(b->length, LONG_SAMPLE - kept->length), err)
                   : RECUT_OK;
}

recut_status hints_take(hint_sample *h, const read_config *config, const scan_result *accepted,
                        recut_error *err) {
    const batch *b = &accepted->batch;
    const input *in = b->input;
    TRY(keep_until_record(&h->before_records, b, err));
    h->is_done |= config->silent || config->options->quiet || in->ordinal > 0 ||
                  b->start.offset != in->start.offset + h->bytes.length;
    h->is_done |= b->items != NULL && b->items->sound_records > 0; /* their user has chosen the records */
    if (h->is_done) {
        return RECUT_OK;
    }
    uint64_t records = b->start.number - 1 + b->count;
    size_t wanted = records > 1 ? SHORT_SAMPLE : LONG_SAMPLE;
    bool is_too_long = accepted->fails && accepted->failure.code == RECUT_LIMIT;
    size_t length = is_too_long ? max_size(accepted->failure.end, b->length) : b->length;
    TRY(buffer_append(&h->bytes, b->bytes, min_size(length, wanted - min_size(wanted, h->bytes.length)),
                      err));
    bool ends = b->last && !accepted->fails;
    if (!ends && !is_too_long && (records < 2 || h->bytes.length < wanted)) {
        return RECUT_OK;
    }
    buffer text = {0};
    slice sample = {h->bytes.data, min_size(h->bytes.length, wanted)};
    recut_status status =
        advise(config, &in->framing, in->name, sample, ends && sample.length < wanted, records, &text, err);
    if (status == RECUT_OK && text.length > 0) {
        WARN(config->options, BETTER_FRAMING, in->name, (const char *)text.data);
    }
    h->is_done = true;
    buffer_free(&text);
    buffer_free(&h->bytes);
    return status;
}

void hints_add_paths(const hint_sample *h, const framing *f, recut_error *err) {
    const adviser *a = f->options->adviser;
    buffer text = {0};
    recut_error ignored; /* the failure stands without the hint */
    if (a != NULL && h->before_records.length > 0 &&
        a->describe_paths(f, buffer_slice(&h->before_records), &text, &ignored) == RECUT_OK &&
        text.length > 0) {
        error_append(err, "\n  %s", (const char *)text.data);
    }
    buffer_free(&text);
}

void hint_sample_free(hint_sample *h) {
    buffer_free(&h->bytes);
    buffer_free(&h->before_records);
}

static recut_status read_start(const recut_options *options, const listing *files, buffer *bytes,
                               recut_error *err) {
    stream *s = NULL;
    TRY(buffer_reserve(bytes, LONG_SAMPLE, err));
    recut_status status = source_open_listed(options, files, 0, options->cancel, &s, err);
    for (size_t got = 1; status == RECUT_OK && got > 0 && bytes->length < LONG_SAMPLE;) {
        status = s->read(s, bytes->data + bytes->length, LONG_SAMPLE - bytes->length, &got, err);
        bytes->length += status == RECUT_OK ? got : 0;
    }
    stream_close(s);
    return bytes->length > 0 ? RECUT_OK : status;
}

void hints_add_to_refusal(const read_config *config, const listing *files, recut_error *err) {
    const char *path = files->paths[0];
    const framing *f = &config->framing;
    buffer bytes = {0};
    buffer text = {0};
    recut_error ignored; /* the refusal stands without the hint */
    if (framing_lacks_option(f) && !file_is_read_once(path) &&
        read_start(config->options, files, &bytes, &ignored) == RECUT_OK &&
        advise(config, f, path, buffer_slice(&bytes), bytes.length < LONG_SAMPLE, 0, &text, &ignored) ==
            RECUT_OK &&
        text.length > 0) {
        error_append(err, "\n  %s", (const char *)text.data);
    }
    buffer_free(&bytes);
    buffer_free(&text);
}
