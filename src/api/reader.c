/* The public reader: a cursor over each file in turn, giving its batches one record at a time. */
#include "api/record.h"
#include "base/os.h"
#include "options/spelling.h"
#include "reader/cursor.h"
#include "reader/input_set.h"
#include "record/form.h"
#include "source/source.h"

#include <stdlib.h>

static const char memory_name[] = "memory";

struct recut_reader {
    recut_options *options;
    input_set in;
    bool in_memory;
    slice memory;
    bool has_form;
    form form;

    size_t files_begun;
    item_census items;
    cursor *cursor;     /* NULL between files */
    const batch *batch; /* NULL before the first of a file */
    size_t given;       /* of the batch's records */
    line_finder lines;
    formatted_records formatted; /* the batch in the form */
    recut_record record;

    recut_status outcome;
    recut_error failure;
};

const char *recut_version(void) {
    return RECUT_VERSION;
}

static recut_status begin_file(recut_reader *r, recut_error *err) {
    if (r->files_begun == (r->in_memory ? 1 : r->in.files.count)) {
        TRY(item_census_finish(&r->items, &r->in.config.each, &r->in.config.framing, false, err));
        TRY(input_set_finish(&r->in, err));
        return RECUT_END;
    }
    const char *name = r->in_memory ? memory_name : r->in.files.paths[r->files_begun];
    r->files_begun++;
    stream *bytes = NULL;
    TRY(r->in_memory ? source_open_bytes(r->options, name, r->memory, &bytes, err)
                     : source_open_listed(r->options, &r->in.files, r->files_begun - 1, NULL, &bytes, err));
    return cursor_open(&r->in.config, name, bytes, &r->cursor, err);
}

/* Takes one step towards the next record: to another file or another batch. */
static recut_status advance(recut_reader *r, recut_error *err) {
    if (r->cursor == NULL) {
        return begin_file(r, err);
    }
    recut_status status = cursor_next(r->cursor, &r->batch, err);
    if (status == RECUT_END) {
        cursor_close(r->cursor);
        r->cursor = NULL;
        r->batch = NULL;
        return RECUT_OK;
    }
    TRY(status);
    r->given = 0;
    r->lines = (line_finder){0};
    return item_census_add(&r->items, &r->in.config.each, r->batch, err);
}

static const recut_record *take_record(recut_reader *r) {
    const batch *b = r->batch;
    size_t index = r->given++;
    slice bytes = r->has_form ? formatted_record(&r->formatted, index) : batch_record(b, index);
    r->record = public_record(b, index, bytes, &r->lines);
    return &r->record;
}

recut_status recut_reader_next(recut_reader *reader, const recut_record **record, recut_error *error) {
    while (reader->outcome == RECUT_OK && (reader->batch == NULL || reader->given == reader->batch->count)) {
        reader->outcome = advance(reader, &reader->failure);
    }
    if (reader->outcome == RECUT_OK && reader->has_form) {
        reader->outcome = form_format_as_needed(&reader->form, reader->batch, 0, reader->given,
                                                reader->batch->count, &reader->formatted, &reader->failure);
    }
    *record = reader->outcome == RECUT_OK ? take_record(reader) : NULL;
    return publish_failure(reader->options, reader->outcome, &reader->failure, error);
}

static recut_status prepare(recut_reader *r, const recut_options *options, const char *path,
                            recut_error *err) {
    TRY(options_copy(options, &r->options, err));
    TRY(options_check_scope(r->options, SCOPES_OF_RECORDS, "a reader of records", err));
    TRY(r->in_memory ? input_set_open_unlisted(r->options, memory_name, &r->in, err)
                     : input_set_open(r->options, &path, 1, &r->in, err));
    r->has_form = form_is_requested(r->options);
    if (r->has_form) {
        TRY(form_open(&r->in.config.framing, FORM_RAW, &r->form, err));
        r->in.config.validator = form_validator(&r->form);
    }
    return RECUT_OK;
}

/* Reads MEMORY if there is no PATH. */
static recut_status open_reader(const recut_options *options, const char *path, slice memory,
                                recut_reader **reader, recut_error *error) {
    recut_error ignored;
    recut_error *err = error != NULL ? error : &ignored;
    *reader = NULL;
    recut_reader *r = os_calloc(1, sizeof *r);
    if (r == NULL) {
        return FAIL_MEMORY(err);
    }
    r->in_memory = path == NULL;
    r->memory = memory;
    recut_status status = prepare(r, options, path, err);
    if (status != RECUT_OK) {
        recut_reader_close(r);
        return publish_failure(options, status, err, error);
    }
    *reader = r;
    return RECUT_OK;
}

recut_status recut_reader_open(const recut_options *options, const char *path, recut_reader **reader,
                               recut_error *error) {
    /* A NULL path is then a file that does not exist, and not memory that is empty. */
    return open_reader(options, path != NULL ? path : "", (slice){0}, reader, error);
}

recut_status recut_reader_open_bytes(const recut_options *options, const void *bytes, size_t length,
                                     recut_reader **reader, recut_error *error) {
    return open_reader(options, NULL, (slice){bytes, length}, reader, error);
}

void recut_reader_close(recut_reader *reader) {
    if (reader == NULL) {
        return;
    }
    cursor_close(reader->cursor);
    item_census_free(&reader->items);
    form_close(&reader->form);
    input_set_close(&reader->in);
    recut_options_free(reader->options);
    formatted_records_free(&reader->formatted);
    free(reader);
}
