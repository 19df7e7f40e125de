/* The name of a record, which "with" calls its key: that of a JSON member or an XML element. */
#ifndef RECUT_RECORD_RECORD_NAME_H
#define RECUT_RECORD_RECORD_NAME_H

#include "reader/batch.h"
#include "record/record_text.h"

static inline bool records_have_names(const framing *f) {
    return f->syntax->name_of != NULL;
}

/* *NAME lasts, and the call fails, as with record_as_text. */
static inline recut_status record_name(const batch *b, size_t index, record_decoder *d, field *name,
                                       recut_error *err) {
    const framing *f = &b->input->framing;
    *name = f->syntax->name_of(batch_record(b, index));
    return record_as_text(f, d, &name->raw, err);
}

#endif
