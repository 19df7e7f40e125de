/* A field syntax says how records are taken apart, whichever framing found them. Keys, --fields, the forms
 * and typed columns all rest on it. Records split into columns (fields/columns.h), or are trees whose
 * children have names, or have no fields. */
#ifndef RECUT_FIELDS_SYNTAX_H
#define RECUT_FIELDS_SYNTAX_H

#include "fields/field.h"
#include "framing/framing.h"

typedef struct {
    field name; /* missing for an element of an array */
    bool is_attribute;
    field value;
} child_field;

/* Starts as zeros but for the first two members. */
typedef struct {
    const framing *framing;
    field parent;      /* one that has no children gives none */
    size_t at;         /* in the parent */
    size_t state;      /* the syntax's own */
    const char *fault; /* why the walk ended early, which makes the record bad; or NULL */
    slice passed; /* in an element: the content between the child before and the one just given, or the end
                     tag */
} child_walk;

/* One step of a path into a tree. */
typedef struct {
    slice name;
    uint32_t index; /* the name as a place among children without names, or PATH_NO_INDEX */
    bool is_attribute;
} path_step;

#define PATH_NO_INDEX UINT32_MAX

typedef struct {
    buffer names; /* that the steps point into; it does not move once the path is parsed */
    ARRAY_OF(path_step) steps;
} field_path;

struct field_syntax {
    /* Replaces what SCRATCH held by the text of a field that is encoded. */
    recut_status (*decode)(const framing *f, field encoded, buffer *scratch, recut_error *err);

    /* For columns; else NULL. Returns their number, and writes them to OUT if they are at most ROOM. */
    size_t (*split)(const framing *f, slice record, bool is_header, field *out, size_t room);
    /* The same for a block of records: see columns_of_records. */
    size_t (*split_block)(const framing *f, const uint8_t *bytes, const span *spans, size_t count,
                          size_t width, field *out);

    /* The rest is for trees; else NULL. This gives a whole record as a field. */
    field (*root)(slice record);
    /* Gives the children in the order of their bytes, and then false. */
    bool (*next_child)(child_walk *walk, child_field *child);

    /* Parses a key into *PATH, which starts as all zeros, or says why these records can have no such key. */
    recut_status (*parse_path)(const char *key, field_path *path, recut_error *err);
    /* NULL if a step must be the name itself. Those that match agree after their last colons. */
    bool (*matches)(slice step, slice name);
    const char *key_advice; /* what its keys look like */

    bool has_typed_values; /* a record is one, so it is JSON as it stands; its paths are JSON Pointers */
    bool names_repeat;     /* children of one name are a list, where elsewhere the first counts */
    bool may_be_malformed; /* the framing does not check all that the walk needs */
};

extern const field_syntax syntax_none, syntax_separated, syntax_json, syntax_xml, syntax_fastq, syntax_fasta;

/* Sets the syntax of F, which has just been opened, and checks that the options fit it. */
recut_status field_syntax_choose(framing *f, recut_error *err);

#define COLUMNS_ADVICE                                                                                       \
    "  rows of " OPTION("csv") " have fields, and " OPTION("sep") " gives them to records of " OPTION("lines") " or " OPTION("record-delimiter")

/* Every record then has at least one column, which may be empty. */
static inline bool framing_has_columns(const framing *f) {
    return f->syntax->split != NULL;
}

static inline bool framing_has_children(const framing *f) {
    return f->syntax->next_child != NULL;
}

static inline child_walk children_of(const framing *f, field parent) {
    return (child_walk){.framing = f, .parent = parent};
}

static inline bool children_next(child_walk *walk, child_field *next) {
    return walk->framing->syntax->next_child(walk, next);
}

static inline recut_status field_decode(const framing *f, field encoded, buffer *scratch, slice *text,
                                        recut_error *err) {
    scratch->length = 0;
    recut_status status = f->syntax->decode(f, encoded, scratch, err);
    *text = buffer_slice(scratch);
    return status;
}

/* Without quotes, escapes, markup or wrapping; an object or array is compacted. It is empty for a field that
 * is missing or FIELD_NULL. It lies in the record, or else replaces what SCRATCH held; either way it is
 * padded. */
static inline recut_status field_text(const framing *f, field which, buffer *scratch, slice *text,
                                      recut_error *err) {
    static const uint8_t nothing[BUFFER_PADDING] = {0};
    *text = which.kind != FIELD_MISSING ? which.raw : (slice){nothing, 0};
    return which.is_encoded ? field_decode(f, which, scratch, text, err) : RECUT_OK;
}

#endif
