/* A field: a part of a record, known by its shape and not by the syntax that it was written in.
 *
 * Every record and field here lies in a batch or a buffer, so it is padded. */
#ifndef RECUT_FIELDS_FIELD_H
#define RECUT_FIELDS_FIELD_H

#include "base/bytes.h"

typedef enum {
    FIELD_MISSING,
    FIELD_NULL,    /* such as a column that --null or --unescape makes null */
    FIELD_TEXT,    /* of no stated type: a column, an attribute, or what a pattern matched */
    FIELD_ELEMENT, /* text, attributes and children, whose names may repeat; RAW has its tags */
    FIELD_MATCHES, /* all that a key matched, as a list: see field_match */
    /* The typed values, which are written as in JSON. */
    FIELD_STRING,  /* RAW is what stands between its quotes */
    FIELD_LITERAL, /* a number, true, false or null */
    FIELD_OBJECT,
    FIELD_ARRAY
} field_kind;

/* All zeros is a missing field. field_text in fields/syntax.h decodes one. */
typedef struct {
    slice raw;
    field_kind kind;
    bool is_encoded; /* RAW is not yet its text */
} field;

typedef ARRAY_OF(field) field_list;

/* Member by member: a field that has just been written so would make a wider load wait. */
static inline void field_copy(field *to, const volatile field *from) {
    to->raw.data = from->raw.data;
    to->raw.length = from->raw.length;
    to->kind = from->kind;
    to->is_encoded = from->is_encoded;
}

static inline size_t field_match_count(field matches) {
    return matches.raw.length / sizeof(field);
}

static inline const field *field_match(field matches, size_t index) {
    return (const field *)(const void *)matches.raw.data + index;
}

/* Missing, FIELD_NULL or the literal null. */
static inline bool field_is_null(field which) {
    return which.kind <= FIELD_NULL || (which.kind == FIELD_LITERAL && which.raw.data[0] == 'n');
}

/* A typed value other than a string: its text needs no quotes to be JSON. */
static inline bool kind_is_unquoted(field_kind kind) {
    return kind >= FIELD_LITERAL;
}

/* As it is written: a string has its quotes, and an element its tags. */
static inline slice field_source(field which) {
    size_t quotes = which.kind == FIELD_STRING;
    return (slice){which.raw.data - quotes, which.raw.length + 2 * quotes};
}

#endif
