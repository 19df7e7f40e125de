/* The columns of a record, where framing_has_columns. Pass the framing of the record's own input, which knows
 * what that file's head settled. */
#ifndef RECUT_FIELDS_COLUMNS_H
#define RECUT_FIELDS_COLUMNS_H

#include "fields/syntax.h"

static inline recut_status split_into_list(const framing *f, slice record, bool is_header,
                                           field_list *columns, recut_error *err) {
    size_t room = columns->bytes.capacity / sizeof(field);
    size_t count = f->syntax->split(f, record, is_header, columns->items, room);
    if (count > room) {
        columns->bytes.length = 0;
        TRY(ARRAY_RESERVE(*columns, count, err));
        f->syntax->split(f, record, is_header, columns->items, count);
    }
    columns->bytes.length = count * sizeof(field);
    return RECUT_OK;
}

/* Replaces what COLUMNS held. */
static inline recut_status columns_of_record(const framing *f, slice record, field_list *columns,
                                             recut_error *err) {
    return split_into_list(f, record, false, columns, err);
}

/* Likewise. No name in a header is null. */
static inline recut_status columns_of_header(const framing *f, slice header, field_list *columns,
                                             recut_error *err) {
    return split_into_list(f, header, true, columns, err);
}

static inline size_t columns_count(const framing *f, slice record) {
    return f->syntax->split(f, record, false, NULL, 0);
}

#endif
