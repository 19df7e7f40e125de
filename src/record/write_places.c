/* The values of "with", in the forms that have no columns. */
#include "fields/one_line.h"
#include "record/writers.h"

static recut_status append_places(const form *f, const batch *b, size_t index, line_finder *lines,
                                  buffer *out, recut_error *err) {
    for (size_t w = 0; w < f->with_count; w++) {
        TRY(f->with[w] == WITH_FILE ? append_escaped_column(slice_of(b->input->name), out, err)
                                    : append_decimal(record_place(f->with[w], b, index, lines), out, err));
        TRY(buffer_append(out, w + 1 < f->with_count || f->kind == FORM_LINE ? "\t" : "\n", 1, err));
    }
    return RECUT_OK;
}

recut_status write_with_places(const form *f, record_writer *write, record_run *run, buffer *out,
                               recut_error *err) {
    line_finder lines = {0};
    for (size_t i = 0; i < run->count; i++) {
        record_run one = {.batch = run->batch, .first = run->first + i, .count = 1};
        TRY(append_places(f, run->batch, one.first, &lines, out, err));
        TRY(write(f, &one, out, err));
        run_end_record(run, i, out->length);
    }
    return RECUT_OK;
}
