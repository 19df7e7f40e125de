/* Takes records apart: CSV rows by their dialect, any other record at each "sep", without quoting.
 * Pass the framing of the record's own input, which knows that file's separator. */
#ifndef RECUT_RECORD_FIELDS_H
#define RECUT_RECORD_FIELDS_H

#include "framing/framing.h"

/* Fields can be walked and counted only if this is true. */
static inline bool framing_has_fields(const framing *f) {
    return f->dialect.sep.length > 0;
}

typedef struct {
    slice raw;  /* in the record */
    bool plain; /* RAW is its value */
} field;

typedef struct {
    const framing *framing;
    slice record;
    size_t at;
    bool done;
} field_walk;

/* Every record has at least one field, which may be empty. */
static inline field_walk fields_of(const framing *f, slice record) {
    return (field_walk){.framing = f, .record = record};
}

/* False after the last field. */
bool fields_next(field_walk *walk, field *next);

size_t fields_count(const framing *f, slice record);

/* The value without quotes and escapes. It lies in the record, or else replaces what SCRATCH held. */
static inline recut_status field_value(const framing *f, field which, buffer *scratch, slice *value,
                                       recut_error *err) {
    *value = which.raw;
    if (!which.plain) {
        scratch->length = 0;
        TRY(buffer_reserve(scratch, which.raw.length, err));
        scratch->length = csv_field_value(&f->dialect, which.raw, scratch->data);
        *value = buffer_slice(scratch);
    }
    return RECUT_OK;
}

/* Whether the record's values are all UTF-8, whatever bytes separate and quote them. A record without fields
 * is its one value. */
recut_status values_are_utf8(const framing *f, slice record, bool *valid, recut_error *err);

#endif
