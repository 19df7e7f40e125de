/* The `verbatim` form. */
#include "record/writers.h"

slice record_ending(const batch *b, size_t index) {
    size_t begin = b->spans[index].end;
    size_t end = index + 1 < b->count ? b->spans[index + 1].begin : b->length + b->lookahead;
    return framing_ending(&b->input->framing,
                          (slice){b->bytes + begin, min_size(end - begin, LONGEST_ENDING)});
}

/* A record that nothing ends is given a terminator, or the next could run into it. */
recut_status write_verbatim(const form *f, record_run *run, buffer *out, recut_error *err) {
    for (size_t i = 0; i < run->count; i++) {
        slice record = batch_record(run->batch, run->first + i);
        slice ending = record_ending(run->batch, run->first + i);
        ending = ending.length > 0 ? ending : form_terminator(f);
        TRY(buffer_append(out, record.data, record.length, err));
        TRY(buffer_append(out, ending.data, ending.length, err));
        run_note_end(run, i, out->length);
    }
    return RECUT_OK;
}
