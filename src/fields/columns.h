/* The columns of a record, where framing_has_columns. Pass the framing of the record's own input, which knows
 * what that file's head settled. */
#ifndef RECUT_FIELDS_COLUMNS_H
#define RECUT_FIELDS_COLUMNS_H

#include "fields/syntax.h"

static inline recut_status split_into_list(const framing *f, slice record, bool is_header, size_t most,
                                           field_list *columns, size_t *count, recut_error *err) {
    const size_t room = min_size(columns->bytes.capacity / sizeof(field), most);
    *count = f->syntax->split(f, record, is_header, columns->items, room);
    const size_t kept = min_size(*count, most);
    if (kept > room) {
        columns->bytes.length = 0;
        TRY(ARRAY_RESERVE(*columns, kept, err));
        f->syntax->split(f, record, is_header, columns->items, kept);
    }
    columns->bytes.length = kept * sizeof(field);
    return RECUT_OK;
}

/* Replaces what COLUMNS held by the first MOST of them; *COUNT is the number of all. A column takes many
 * times the memory of its separator, so ask for no more than can be used. */
static inline recut_status first_columns_of_record(const framing *f, slice record, size_t most,
                                                   field_list *columns, size_t *count, recut_error *err) {
    return split_into_list(f, record, false, most, columns, count, err);
}

/* The same for all of them. */
static inline recut_status columns_of_record(const framing *f, slice record, field_list *columns,
                                             recut_error *err) {
    return split_into_list(f, record, false, SIZE_MAX, columns, &(size_t){0}, err);
}

/* Likewise. No name in a header is null. */
static inline recut_status columns_of_header(const framing *f, slice header, field_list *columns,
                                             recut_error *err) {
    return split_into_list(f, header, true, SIZE_MAX, columns, &(size_t){0}, err);
}

static inline size_t columns_count(const framing *f, slice record) {
    return f->syntax->split(f, record, false, NULL, 0);
}

#endif
