/* The records that cannot take a form. */
#include "record/form.h"

#include "record/fields.h"

#include <stdio.h>

static bool has_no_nul(const void *context, const input *in, slice record, bad_stretch *bad) {
    (void)context;
    (void)in;
    if (memchr(record.data, '\0', record.length) == NULL) {
        return true;
    }
    snprintf(bad->reason, sizeof bad->reason,
             "record holds a NUL byte, which --as nul would take for its end");
    bad->advice = "choose another form with --as, or name the encoding with --encoding if the file is UTF-16";
    return false;
}

static bool suits_json(const void *context, const input *in, slice record, bad_stretch *bad) {
    (void)context;
    recut_error err;
    bool valid = false;
    if (values_are_utf8(&in->framing, record, &valid, &err) != RECUT_OK) {
        bad->code = err.code;
        snprintf(bad->reason, sizeof bad->reason, "%.*s", (int)sizeof bad->reason - 1, err.text);
        return false;
    }
    if (!valid) {
        snprintf(bad->reason, sizeof bad->reason,
                 "record is not valid UTF-8, which JSON needs (see --encoding)");
        bad->advice = "name the file's encoding with --encoding, such as gbk or windows-1252";
        return false;
    }
    if (!in->has_header) {
        return true;
    }
    size_t count = fields_count(&in->framing, record);
    if (count > in->columns) {
        snprintf(bad->reason, sizeof bad->reason, "row has %zu fields, but the header names only %zu", count,
                 in->columns);
    }
    return count <= in->columns;
}

record_validator form_validator(const form *f) {
    if (f->kind == FORM_NUL && !f->of_json) {
        return (record_validator){.accepts = has_no_nul};
    }
    return (record_validator){.accepts = f->kind == FORM_JSON && !f->of_json ? suits_json : NULL};
}
