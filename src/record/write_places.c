/* The values of "with", in the forms that have no columns. */
#include "fields/one_line.h"
#include "record/record_name.h"
#include "record/selector.h"
#include "record/writers.h"

typedef struct {
    line_finder lines;
    record_decoder decoder;
    buffer name;
} place_scratch;

static recut_status append_name(const batch *b, size_t index, place_scratch *s, buffer *out,
                                recut_error *err) {
    field name;
    slice text;
    if (record_name(b, index, &s->decoder, &name, err) != RECUT_OK) {
        return fail_at_record(b, index, err);
    }
    TRY(field_text(&b->input->framing, name, &s->name, &text, err));
    return append_escaped_column(text, out, err);
}

static recut_status append_places(const form *f, const batch *b, size_t index, place_scratch *s, buffer *out,
                                  recut_error *err) {
    for (size_t w = 0; w < f->with_count; w++) {
        TRY(f->with[w] == WITH_FILE ? append_escaped_column(slice_of(b->input->name), out, err)
            : f->with[w] == WITH_KEY
                ? append_name(b, index, s, out, err)
                : append_decimal(record_place(f->with[w], b, index, &s->lines), out, err));
        TRY(buffer_append(out, w + 1 < f->with_count || f->kind == FORM_LINE ? "\t" : "\n", 1, err));
    }
    return RECUT_OK;
}

static recut_status write_each(const form *f, record_writer *write, record_run *run, place_scratch *s,
                               buffer *out, recut_error *err) {
    for (size_t i = 0; i < run->count; i++) {
        record_run one = {.batch = run->batch, .first = run->first + i, .count = 1};
        TRY(append_places(f, run->batch, one.first, s, out, err));
        TRY(write(f, &one, out, err));
        run_end_record(run, i, out->length);
    }
    return RECUT_OK;
}

recut_status write_with_places(const form *f, record_writer *write, record_run *run, buffer *out,
                               recut_error *err) {
    place_scratch s = {.lines = {0}};
    recut_status status = write_each(f, write, run, &s, out, err);
    record_decoder_free(&s.decoder);
    buffer_free(&s.name);
    return status;
}
