#include "record/fields.h"

#include "record/one_line.h"

recut_status field_decode(const framing *f, field encoded, buffer *scratch, slice *text, recut_error *err) {
    scratch->length = 0;
    if (encoded.kind == FIELD_JSON_VALUE) {
        TRY(append_compact_json(f->isa, encoded.raw, scratch, err));
        *text = buffer_slice(scratch);
        return RECUT_OK;
    }
    TRY(buffer_reserve(scratch, encoded.raw.length, err));
    *text = (f->type->tree != NULL ? f->type->tree->decode : column_decode)(f, encoded, scratch->data);
    return RECUT_OK;
}
