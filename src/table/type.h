/* The types of columns. A table's schema is a struct type. */
#ifndef RECUT_TABLE_TYPE_H
#define RECUT_TABLE_TYPE_H

#include "base/name_list.h"

typedef enum {
    TYPE_STRING,
    TYPE_SOURCE, /* a string that holds a JSON value, or an XML element, as it was written */
    TYPE_JSON,   /* one that holds a JSON value, and says so */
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
    TYPE_TIMESTAMP_NS,
    TYPE_TIMESTAMP_NS_UTC,
    TYPE_TIME, /* microseconds since midnight */
    TYPE_LIST,
    TYPE_MAP, /* as in Arrow, a list of structs with the members MAP_KEY and MAP_VALUE */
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

static inline bool kind_is_source(type_kind kind) {
    return kind == TYPE_SOURCE || kind == TYPE_JSON;
}

static inline bool kind_is_number(type_kind kind) {
    return kind >= TYPE_INT8 && kind <= TYPE_DECIMAL;
}

/* With a time or without. */
static inline bool kind_has_date(type_kind kind) {
    return kind >= TYPE_DATE && kind <= TYPE_TIMESTAMP_NS_UTC;
}

/* Its values are offsets into its one child. */
static inline bool kind_has_items(type_kind kind) {
    return kind == TYPE_LIST || kind == TYPE_MAP;
}

enum { MAP_KEY, MAP_VALUE };

/* Among these a word such as NA is null, though it keeps bool from being inferred. */
static inline bool kind_takes_null_words(type_kind kind) {
    return kind >= TYPE_BOOL && kind < TYPE_LIST;
}

/* Arrow's own library imports 64 levels. */
enum { MOST_TYPE_DEPTH = 60 };

/* How a column writes what could be read in two ways. */
typedef enum {
    SPELLED_AS_OPTIONS_SAY,
    SPELLED_THOUSANDS_COMMA, /* 1,234.5 */
    SPELLED_DECIMAL_COMMA,   /* 1234,5 or 1.234,5 */
    SPELLED_DAY_FIRST,
    SPELLED_MONTH_FIRST,
    COLUMN_SPELLINGS
} column_spelling;

/* As they follow "as" in the option "types". The first is empty. */
extern const char *const column_spelling_names[COLUMN_SPELLINGS];

/* All zeros is a string. */
typedef struct data_type data_type;
struct data_type {
    type_kind kind;
    column_spelling spelling;
    uint8_t precision, scale;
    /* It takes only the values from which it could have been inferred. A type that was given takes any that
     * it can hold exactly: 007 as an integer, say. */
    bool is_inferred;
    bool is_closed;          /* though it was given; see type_is_closed */
    bool is_unseen;          /* it was inferred from no value at all */
    struct evidence *sample; /* NULL, or one allocation; see table/sample_check.h */
    name_list names;         /* of a struct's members; a list has the one child "item" */
    ARRAY_OF(data_type) children;
};

/* Some of a table's columns, by their indexes, in the order in which they are wanted. None is there twice. */
typedef ARRAY_OF(size_t) column_list;

static inline size_t type_child_count(const data_type *type) {
    return type->names.count;
}

/* Adds a string. NAME is not yet a child's. *CHILD lasts until the next is added. */
recut_status type_add_child(data_type *type, slice name, data_type **child, recut_error *err);

/* Makes MAP, which has no children, a map. *VALUE is a string. */
recut_status type_make_map(data_type *map, data_type **value, recut_error *err);

static inline const data_type *type_of_map_values(const data_type *map) {
    return &map->children.items->children.items[MAP_VALUE];
}

static inline bool type_is_plainly_spelled(const data_type *type) {
    return type->spelling == SPELLED_AS_OPTIONS_SAY;
}

/* Whether a member that it does not name is a misfit, and not skipped. For a scalar, that is any attribute or
 * child of an element. */
static inline bool type_is_closed(const data_type *type) {
    return type->is_inferred || type->is_closed;
}

/* Whether TYPE holds a number or a date that has been given no spelling. */
bool type_lacks_spelling(const data_type *type);

/* Whether they take the same values, and make the same of them. */
bool type_equal(const data_type *a, const data_type *b);

/* It leaves out the samples. *COPY is all zeros, and is to be freed even after a failure. */
recut_status type_copy(const data_type *type, data_type *copy, recut_error *err);

void type_free(data_type *type);

/* Reads the option "types" into a struct. *COLUMNS is all zeros, and is to be freed even after a failure. */
recut_status types_parse(slice text, data_type *columns, recut_error *err);

/* A "struct" that lists no members, and how deep it lies. */
typedef struct {
    data_type *type;
    size_t depth;
} bare_struct;

/* Reads one type that stands DEPTH levels deep, likewise. Within lists and maps it may end in a bare struct,
 * whose members are then the caller's to add. *INNER starts as zeros. */
recut_status type_parse(slice text, size_t depth, data_type *type, bare_struct *inner, recut_error *err);

/* Appends TYPE as the option "types" names it, without the spelling of its values. */
recut_status type_describe(const data_type *type, buffer *out, recut_error *err);

#endif
