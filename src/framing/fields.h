/* The field walk: how each framing takes its records apart. Keys, --fields, the forms and typed columns all
 * rest on it. Rows divide into columns (framing/columns.h); other records are trees, whose children have
 * names.
 *
 * Every record and field here lies in a batch or a buffer, so it is padded. */
#ifndef RECUT_FRAMING_FIELDS_H
#define RECUT_FRAMING_FIELDS_H

#include "framing/framing.h"

typedef enum {
    FIELD_MISSING,
    FIELD_NULL,        /* a column that --null or --unescape makes null */
    FIELD_TEXT,        /* a column, an attribute, a part of a sequence entry, or what a pattern matched */
    FIELD_JSON_STRING, /* RAW is what stands between its quotes */
    FIELD_JSON_VALUE,  /* any other value, null too, as it is written */
    FIELD_XML_ELEMENT  /* with its tags */
} field_kind;

/* All zeros is a missing field. field_text in record/fields.h decodes one. */
typedef struct {
    slice raw;
    field_kind kind;
    bool is_encoded; /* RAW is not yet its text */
} field;

typedef ARRAY_OF(field) field_list;

typedef struct {
    field name; /* missing for an element of a JSON array */
    bool is_attribute;
    field value;
} child_field;

/* Starts as zeros but for the first two members. */
typedef struct {
    const framing *framing;
    field parent;      /* one that has no children gives none */
    size_t at;         /* in the parent */
    size_t state;      /* the framing's own */
    const char *fault; /* why the walk ended early, which makes the record bad; or NULL */
    slice passed;      /* XML: the content between the child before and the one just given, or the end tag */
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

struct tree_syntax {
    /* A whole record as a field. */
    field (*root)(slice record);
    /* Gives the children in the order of their bytes, and then false. */
    bool (*next_child)(child_walk *walk, child_field *child);
    /* The text of a field that is encoded. It lies in the field or in ROOM, which is as long as the field. */
    slice (*decode)(const framing *f, field encoded, uint8_t *room);

    /* Parses a key into *PATH, which starts as all zeros, or says why these records can have no such key. */
    recut_status (*parse_path)(const char *key, field_path *path, recut_error *err);
    /* NULL if a step must be the name itself. Those that match agree after their last colons. */
    bool (*matches)(slice step, slice name);
    bool searches_namesakes; /* a path that leads nowhere in a child goes on in the next of that name */
    bool may_be_malformed;   /* the framing does not check all that the walk needs */
    const char *key_advice;  /* what its keys look like */
};

static inline child_walk children_of(const framing *f, field parent) {
    return (child_walk){.framing = f, .parent = parent};
}

/* The framing's type has a tree syntax. */
static inline bool children_next(child_walk *walk, child_field *next) {
    return walk->framing->type->tree->next_child(walk, next);
}

extern const tree_syntax json_tree, xml_tree, fastq_tree, fasta_tree;

#endif
