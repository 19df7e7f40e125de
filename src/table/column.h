/* A column while it is built. It is laid out as Arrow has it, but with a byte where Arrow has a bit.
 *
 * Nulls are added late: a column may be shorter than its parent, and is filled up when it next gets a value.
 * So a record costs only the fields that it has, however wide the table is. */
#ifndef RECUT_TABLE_COLUMN_H
#define RECUT_TABLE_COLUMN_H

#include "fields/members.h"
#include "table/type.h"

typedef struct column column;
struct column {
    type_kind kind;
    bool is_inferred;
    bool is_skipped; /* a column of the table that is not wanted, and gets no values */
    size_t length;
    buffer values; /* or, once it has any, the LENGTH + 1 offsets into TEXT or the child */
    buffer text;
    buffer nulls; /* 1 for a null; it ends with the last */
    column *children;
    size_t row_bytes; /* what a null takes, in a struct's members too */

    const data_type *type;
    const column *parent; /* NULL for the table itself */
    slice name;
    member_prefix prefix;
    const struct evidence *evidence; /* NULL, or see table/news.h */
};

/* It borrows TYPE. *C is all zeros and must not move; free it even after a failure. */
recut_status column_init(column *c, const data_type *type, recut_error *err);

void column_free(column *c);

/* Adds nulls up to LENGTH, which is at least the column's, and makes room for one more value. */
recut_status column_fill(column *c, size_t length, recut_error *err);

/* The same, where there is seldom anything to do. */
static inline recut_status column_prepare(column *c, size_t row, recut_error *err) {
    enum { WIDEST_VALUE = 16 };
    bool is_ready = c->length == row && c->values.capacity - c->values.length >= WIDEST_VALUE;
    return is_ready ? RECUT_OK : column_fill(c, row, err);
}

/* The column has been prepared. */
static inline void column_put(column *c, const void *value, size_t width) {
    memcpy(c->values.data + c->values.length, value, width);
    c->values.length += width;
    c->length++;
}

static inline bool column_is_null(const column *c, size_t row) {
    return row >= c->length || (row < c->nulls.length && c->nulls.data[row] != 0);
}

/* Of a list or text: where ROW starts, which may be past the last. */
static inline size_t column_offset_at(const column *c, size_t row) {
    return c->length > 0 ? ((const uint32_t *)(const void *)c->values.data)[min_size(row, c->length)] : 0;
}

/* Of a list or text: where its last value ends. */
static inline size_t column_end_offset(const column *c) {
    return c->length > 0 ? ((const uint32_t *)(const void *)c->values.data)[c->length] : 0;
}

static inline bool column_has_offsets(const column *c) {
    return kind_is_text(c->kind) || kind_has_items(c->kind);
}

/* How long its children are, once it is filled up to LENGTH and they are too. */
static inline size_t column_child_length(const column *c, size_t length) {
    return kind_has_items(c->kind) ? column_end_offset(c) : length;
}

/* Drops the values from LENGTH on, and what was added below C for a value that was not finished. */
void column_truncate(column *c, size_t length);

/* Lengthens the flags of nulls to LENGTH, with zeros. */
recut_status column_pad_nulls(column *c, size_t length, recut_error *err);

/* Adds only the flags of nulls for COUNT more values, which are those of FROM filled up. */
recut_status column_add_nulls_of(column *c, const column *from, size_t count, recut_error *err);

/* The memory that its buffers hold, and those below it. */
size_t column_capacity(const column *c);

/* Leaves it empty, with no buffers. */
void column_shrink(column *c);

/* Exchanges the rows of FROM for C's buffers, which are emptied first, and freed if they pass MOST_KEPT. Both
 * are of one type. */
void column_take_rows(column *c, column *from, size_t most_kept);

#endif
