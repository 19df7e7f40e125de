/* The name of a record, which "with" calls its key: that of a JSON member or an XML element. A JSON item has
 * the name of the nearest member that a * or "members" took, if any. */
#ifndef RECUT_RECORD_RECORD_NAME_H
#define RECUT_RECORD_RECORD_NAME_H

#include "fields/items.h"
#include "reader/batch.h"
#include "record/record_text.h"

static inline bool records_have_names(const framing *f) {
    const buffer *each = &f->options->each;
    return f->syntax->name_of != NULL ||
           (each->data != NULL &&
            (f->options->members.data != NULL || memchr(each->data, '*', each->length) != NULL));
}

static inline field name_of_nearest_member(const batch *b, const item_holder *inner) {
    const item_holder *member = items_nearest(b->items, inner, HOLDER_MEMBER);
    return member != NULL ? syntax_json_members.name_of((slice){b->bytes + member->bytes.begin,
                                                                member->bytes.end - member->bytes.begin})
                          : (field){0};
}

/* TEXT is the record, as it is stored or decoded. */
static inline field name_in_record(const batch *b, slice stored, slice text) {
    const field_syntax *syntax = b->input->framing.syntax;
    return syntax->name_of != NULL
               ? syntax->name_of(text)
               : name_of_nearest_member(
                     b, items_holder_at(b->items, (size_t)(stored.data - b->bytes), &(size_t){0}));
}

/* *NAME lasts, and the call fails, as with record_as_text. */
static inline recut_status record_name(const batch *b, size_t index, record_decoder *d, field *name,
                                       recut_error *err) {
    const framing *f = &b->input->framing;
    *name = name_in_record(b, batch_record(b, index), batch_record(b, index));
    return record_as_text(f, d, &name->raw, err);
}

#endif
