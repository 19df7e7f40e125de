/* The types of columns. A table's schema is a struct type. */
#ifndef RECUT_TABLE_TYPE_H
#define RECUT_TABLE_TYPE_H

#include "table/name_list.h"

typedef enum {
    TYPE_STRING,
    TYPE_SOURCE, /* a string that holds a JSON value, or an XML element, as it was written */
    TYPE_BINARY,
    TYPE_BOOL,
    TYPE_INT8,
    TYPE_INT16,
    TYPE_INT32,
    TYPE_INT64,
    TYPE_FLOAT32,
    TYPE_FLOAT64,
    TYPE_DECIMAL,
    TYPE_DATE,
    TYPE_TIMESTAMP,
    TYPE_TIMESTAMP_UTC,
    TYPE_LIST,
    TYPE_STRUCT,
    TYPE_KINDS
} type_kind;

typedef struct {
    const char *name;
    const char *arrow_format;
    size_t width; /* of a value while it is built; for text and lists, of an offset */
} kind_facts;

extern const kind_facts type_kinds[TYPE_KINDS];

static inline bool kind_is_text(type_kind kind) {
    return kind <= TYPE_BINARY;
}

/* Numbers, dates and timestamps, among which a word such as NA is null. */
static inline bool kind_takes_null_words(type_kind kind) {
    return kind > TYPE_BOOL && kind < TYPE_LIST;
}

/* Arrow's own library imports 64 levels. */
enum { MOST_TYPE_DEPTH = 60 };

/* All zeros is a string. */
typedef struct data_type data_type;
struct data_type {
    type_kind kind;
    uint8_t precision, scale;
    /* It takes only the values from which it could have been inferred. A type that was given takes any that
     * it can hold exactly: 007 as an integer, say. */
    bool is_inferred;
    name_list names; /* of a struct's members; a list has the one child "item" */
    ARRAY_OF(data_type) children;
};

/* Some of a table's columns, by their indexes, in the order in which they are wanted. None is there twice. */
typedef ARRAY_OF(size_t) column_list;

static inline size_t type_child_count(const data_type *type) {
    return type->names.count;
}

/* Adds a string. NAME is not yet a child's. *CHILD lasts until the next is added. */
recut_status type_add_child(data_type *type, slice name, data_type **child, recut_error *err);

/* *COPY is all zeros, and is to be freed even after a failure. */
recut_status type_copy(const data_type *type, data_type *copy, recut_error *err);

void type_free(data_type *type);

/* Reads the option "types" into a struct. *COLUMNS is all zeros, and is to be freed even after a failure. */
recut_status types_parse(slice text, data_type *columns, recut_error *err);

/* Appends TYPE as the option "types" spells it. */
recut_status type_describe(const data_type *type, buffer *out, recut_error *err);

#endif
