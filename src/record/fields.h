/* The text of a field. */
#ifndef RECUT_RECORD_FIELDS_H
#define RECUT_RECORD_FIELDS_H

#include "framing/columns.h"

recut_status field_decode(const framing *f, field encoded, buffer *scratch, slice *text, recut_error *err);

/* Without quotes, escapes, markup or wrapping; a JSON object or array is compacted. It is empty for a field
 * that is missing or FIELD_NULL. It lies in the record, or else replaces what SCRATCH held; either way it is
 * padded. */
static inline recut_status field_text(const framing *f, field which, buffer *scratch, slice *text,
                                      recut_error *err) {
    static const uint8_t nothing[BUFFER_PADDING] = {0};
    *text = which.kind != FIELD_MISSING ? which.raw : (slice){nothing, 0};
    return which.is_encoded ? field_decode(f, which, scratch, text, err) : RECUT_OK;
}

/* Missing, FIELD_NULL or JSON's null. */
static inline bool field_is_null(field which) {
    return which.kind <= FIELD_NULL || (which.kind == FIELD_JSON_VALUE && which.raw.data[0] == 'n');
}

static inline bool field_is_json_number(field which) {
    return which.kind == FIELD_JSON_VALUE &&
           (which.raw.data[0] == '-' || (uint8_t)(which.raw.data[0] - '0') < 10);
}

#endif
