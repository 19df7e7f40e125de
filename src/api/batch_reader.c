/* The public batch reader: records are copied or formatted in the parallel stage, and pulled in order. */
#include "api/record.h"
#include "base/os.h"
#include "options/spelling.h"
#include "reader/public_source.h"
#include "reader/puller.h"
#include "record/form.h"

#include <recut/batch.h>
#include <stdlib.h>

/* A batch with all that it points to. It passes from a scratch to the caller, and comes back for reuse. */
typedef struct {
    recut_batch shown;
    size_t end; /* the place, in the batch that was read, of the record after its last */
    line_finder lines;
    buffer own_bytes;
    formatted_records formatted;
    ARRAY_OF(recut_record) records;
    ARRAY_OF(const recut_record *) pointers;
    buffer header;
} owned_batch;

struct recut_batch_reader {
    recut_options *options;
    recut_source *source;
    input_set in;
    bool has_form;
    form form;

    puller puller;
    owned_batch waiting, current;

    /* Only commit uses these. */
    buffer heading;
    slice header; /* of the file in hand; its data is NULL if it has none */
};

static void free_batch(void *context, void *scratch) {
    (void)context;
    owned_batch *owned = scratch;
    buffer_free(&owned->own_bytes);
    formatted_records_free(&owned->formatted);
    buffer_free(&owned->records.bytes);
    buffer_free(&owned->pointers.bytes);
    buffer_free(&owned->header);
}

/* Takes the records of B from FROM on: all of them, unless the form stops sooner or they are the
 * countless items of a long record. */
static recut_status take_records(const recut_batch_reader *r, const batch *b, size_t from, line_finder lines,
                                 owned_batch *owned, recut_error *err) {
    enum { MOST_PARTS = 32 };
    const size_t to = min_size(b->count, from + max_size(RANGE_BYTES, b->count / MOST_PARTS));
    const size_t begin = from < to ? b->spans[from].begin : 0;
    if (r->has_form) {
        TRY(form_format(&r->form, b, from, to, &owned->formatted, err));
    } else {
        buffer_recycle(&owned->own_bytes);
        TRY(buffer_append(&owned->own_bytes, b->bytes + begin, from < to ? b->spans[to - 1].end - begin : 0,
                          err));
    }
    owned->end = r->has_form ? owned->formatted.end : to;
    size_t count = owned->end - from;
    TRY(ARRAY_RESERVE(owned->records, count, err));
    TRY(buffer_reserve(&owned->pointers.bytes, count * sizeof(recut_record *), err));
    for (size_t i = from; i < owned->end; i++) {
        span own = b->spans[i];
        slice bytes = r->has_form ? formatted_record(&owned->formatted, i)
                                  : (slice){owned->own_bytes.data + (own.begin - begin), own.end - own.begin};
        recut_record *record = &owned->records.items[i - from];
        *record = public_record(b, i, bytes, &lines);
        owned->pointers.items[i - from] = record;
    }
    owned->lines = lines;
    owned->shown = (recut_batch){.records = owned->pointers.items,
                                 .count = count,
                                 .file = b->input->name,
                                 .framing = b->input->framing.type->name};
    return RECUT_OK;
}

static recut_status work(void *context, const batch *b, void *scratch, recut_error *err) {
    return take_records(context, b, 0, (line_finder){0}, scratch, err);
}

static recut_status find_header(recut_batch_reader *r, const input *in, recut_error *err) {
    r->header = (slice){in->has_header ? in->header.data : NULL, in->header.length};
    if (!r->has_form || r->form.kind == FORM_RAW) {
        return RECUT_OK;
    }
    form_heading heading = {0};
    r->heading.length = 0;
    recut_status status = form_append_heading(&r->form, in, &heading, &r->heading, err);
    form_heading_free(&heading);
    size_t mark = r->form.kind == FORM_EXCEL ? strlen("\xEF\xBB\xBF") : 0;
    size_t end = r->form.kind == FORM_VERBATIM ? 0 : form_terminator(&r->form).length;
    r->header = status == RECUT_OK && r->heading.length > mark
                    ? (slice){r->heading.data + mark, r->heading.length - mark - end}
                    : (slice){0};
    return status;
}

/* The header is copied, since its input may be gone before the caller has the batch. */
static recut_status hand_over(recut_batch_reader *r, owned_batch *owned, recut_error *err) {
    if (r->header.data != NULL) {
        owned->header.length = 0;
        TRY(buffer_append(&owned->header, r->header.data, r->header.length, err));
        owned->shown.header = (const char *)owned->header.data;
        owned->shown.header_length = r->header.length;
    }
    return puller_put(&r->puller, owned, err);
}

static recut_status commit(void *context, const batch *b, void *scratch, recut_error *err) {
    recut_batch_reader *r = context;
    owned_batch *owned = scratch;
    if (!b->first && b->count == 0) {
        return RECUT_OK;
    }
    TRY(b->first ? find_header(r, b->input, err) : RECUT_OK);
    for (;;) {
        size_t end = owned->end;
        line_finder lines = owned->lines;
        TRY(hand_over(r, owned, err));
        if (end == b->count) {
            return RECUT_OK;
        }
        TRY(take_records(r, b, end, lines, owned, err));
    }
}

static recut_status read_all(void *context, recut_error *err) {
    recut_batch_reader *r = context;
    consumer use = {.context = r,
                    .work = work,
                    .commit = commit,
                    .scratch_size = sizeof(owned_batch),
                    .free_scratch = free_batch};
    TRY(input_set_read(&r->in, &use, err));
    return input_set_finish(&r->in, err);
}

static recut_status prepare(recut_batch_reader *r, const recut_options *options, recut_error *err) {
    puller_init(&r->puller, read_all, r, &r->waiting, sizeof r->waiting, public_source_token(r->source));
    TRY(options_copy(options, &r->options, err));
    TRY(options_check_scope(r->options, SCOPES_OF_RECORDS, "a reader of records", err));
    r->options->cancel = &r->puller.stopping;
    TRY(public_source_open(r->source, r->options, &r->in, err));
    r->has_form = form_is_requested(r->options);
    if (r->has_form) {
        TRY(form_open(&r->in.config.framing, FORM_RAW, &r->form, err));
        r->in.config.validator = form_validator(&r->form);
    }
    return RECUT_OK;
}

recut_status recut_batch_reader_open(const recut_options *options, recut_source *source,
                                     recut_batch_reader **reader, recut_error *error) {
    recut_error ignored;
    recut_error *err = error != NULL ? error : &ignored;
    *reader = NULL;
    recut_batch_reader *r = os_calloc(1, sizeof *r);
    if (r == NULL) {
        return FAIL_MEMORY(err);
    }
    r->source = public_source_retain(source);
    recut_status status = prepare(r, options, err);
    if (status != RECUT_OK) {
        recut_batch_reader_close(r);
        return publish_failure(options, status, err, error);
    }
    *reader = r;
    return RECUT_OK;
}

recut_status recut_batch_reader_next(recut_batch_reader *reader, const recut_batch **next,
                                     recut_error *error) {
    recut_error err;
    recut_status status = puller_next(&reader->puller, &reader->current, &err);
    *next = status == RECUT_OK ? &reader->current.shown : NULL;
    return publish_failure(reader->options, status, &err, error);
}

void recut_batch_reader_close(recut_batch_reader *reader) {
    if (reader == NULL) {
        return;
    }
    puller_close(&reader->puller);
    free_batch(NULL, &reader->waiting);
    free_batch(NULL, &reader->current);
    buffer_free(&reader->heading);
    form_close(&reader->form);
    input_set_close(&reader->in);
    recut_options_free(reader->options);
    recut_source_free(reader->source);
    free(reader);
}
