/* The `json` form, for records that are not JSON already. */
#include "base/json_text.h"
#include "record/fields.h"
#include "record/member_names.h"
#include "record/writers.h"

/* An object if there are NAMES, else an array. A short row lacks its last members. */
static recut_status append_fields(const framing *of, slice record, const member_names *names, buffer *scratch,
                                  buffer *out, recut_error *err) {
    const char *brackets = names != NULL ? "{}" : "[]";
    field_walk walk = fields_of(of, record);
    field next;
    for (size_t column = 0; fields_next(&walk, &next); column++) {
        TRY(buffer_append(out, column == 0 ? &brackets[0] : ",", 1, err));
        if (names != NULL) {
            slice name = member_name(names, column);
            TRY(buffer_append(out, name.data, name.length, err));
        }
        slice value;
        TRY(field_value(of, next, scratch, &value, err));
        TRY(json_append_string(out, value, err));
    }
    return buffer_append(out, &brackets[1], 1, err);
}

static recut_status append_records(record_run run, member_names *names, buffer *scratch, buffer *out,
                                   recut_error *err) {
    const input *in = run.batch->input;
    const bool as_objects = in->has_header;
    if (as_objects) {
        TRY(member_names_make(&in->framing, buffer_slice(&in->header), names, err));
    }
    for (size_t i = 0; i < run.count; i++) {
        slice record = batch_record(run.batch, run.first + i);
        TRY(framing_has_fields(&in->framing)
                ? append_fields(&in->framing, record, as_objects ? names : NULL, scratch, out, err)
                : json_append_string(out, record, err));
        TRY(buffer_append(out, "\n", 1, err));
        run_note_end(run, i, out->length);
    }
    return RECUT_OK;
}

recut_status write_json(const form *f, record_run run, buffer *out, recut_error *err) {
    (void)f;
    member_names names = {0};
    buffer scratch = {0};
    recut_status status = append_records(run, &names, &scratch, out, err);
    member_names_free(&names);
    buffer_free(&scratch);
    return status;
}
