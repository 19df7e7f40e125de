/* The `line` form. */
#include "fields/one_line_kernel.h"
#include "framing/marks_kernel.h"
#include "record/writers.h"

/* Room is made once, for the worst case. A long join is the one thing that needs the bytes looked at first:
 * each line end takes one, as may each record that starts with the LF of a CRLF. */
static recut_status rewrite(const form *f, record_run *run, buffer *out, recut_error *err) {
    const framing *of = &run->batch->input->framing;
    const buffer *join = &f->options->join;
    const line_task task = {run->batch->bytes, run_spans(run), run->count, buffer_slice(join), run->ends};
    size_t begin = task.spans[0].begin;
    size_t length = task.spans[run->count - 1].end - begin;
    size_t growth = 0;
    line_kernel *kernel = NULL;
    if (f->of_json) {
        kernel = compact_records[of->isa];
    } else if (of->is_single_line) {
        return write_unchanged(f, run, out, err);
    } else if (join->data == NULL) {
        kernel = escape_records[of->isa];
        growth = length;
    } else {
        kernel = join_records[of->isa];
        if (join->length > 1) {
            growth =
                (count_line_ends[of->isa](task.bytes + begin, length, false) + run->count) * join->length;
        }
    }
    TRY(buffer_reserve(out, length + growth + run->count, err));
    out->length = kernel(&task, out->data, out->length);
    return RECUT_OK;
}

/* A long join can make records many times longer, so they go one at a time. */
recut_status write_lines(const form *f, record_run *run, buffer *out, recut_error *err) {
    enum { LONG_JOIN = 16 };
    if (f->options->join.length < LONG_JOIN) {
        return rewrite(f, run, out, err);
    }
    for (size_t i = 0; i < run->count; i++) {
        TRY(rewrite(f, &(record_run){.batch = run->batch, .first = run->first + i, .count = 1}, out, err));
        run_end_record(run, i, out->length);
    }
    return RECUT_OK;
}
