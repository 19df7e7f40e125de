/* A member of a JSON object is written as an object that has no other, so that it is JSON by itself. */
#include "fields/one_line.h"
#include "record/writers.h"

recut_status write_members(const form *f, record_run *run, buffer *out, recut_error *err) {
    const batch *b = run->batch;
    const bool compacts = f->kind == FORM_LINE || f->kind == FORM_JSON;
    const slice terminator = form_terminator(f);
    for (size_t i = 0; i < run->count; i++) {
        const slice member = batch_record(b, run->first + i);
        slice ending = f->kind == FORM_VERBATIM ? record_ending(b, run->first + i) : terminator;
        ending = ending.length > 0 ? ending : terminator;
        TRY(buffer_append(out, "{", 1, err));
        TRY(compacts ? append_compact_json(b->input->framing.isa, member, out, err)
                     : buffer_append(out, member.data, member.length, err));
        TRY(buffer_append(out, "}", 1, err));
        TRY(buffer_append(out, ending.data, ending.length, err));
        run_note_end(run, i, out->length);
    }
    return RECUT_OK;
}
