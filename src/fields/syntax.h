/* A field syntax says how records are taken apart, whichever framing found them. Keys, --fields, the forms
 * and typed columns all rest on it. Records split into columns (fields/columns.h), or are trees whose
 * children have names, or have no fields. */
#ifndef RECUT_FIELDS_SYNTAX_H
#define RECUT_FIELDS_SYNTAX_H

#include "fields/field.h"
#include "fields/jump_table.h"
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
    bool is_nil;  /* an element, once its attributes are passed: it says that it has no value */
    bool ends_with_attributes; /* its user wants no other children */
    uint64_t unwanted_lengths; /* of names, by length_bit: the walk may pass over such children */
    jump_table *jumps;         /* or NULL; after a fault it is of no more use */
} child_walk;

static inline uint64_t length_bit(slice name) {
    return (uint64_t)1 << name.length % 64;
}

/* One step of a path into a tree. */
typedef struct {
    slice name;
    uint32_t index; /* the name as a place among children without names, or PATH_NO_INDEX */
    bool is_attribute;

    /* Where names repeat, a step may choose among the children of its name. */
    slice test_name, test_value; /* those with this attribute, unless its name is empty */
    uint32_t place;              /* then the one at this place, from 1; or 0 */
    bool takes_all;              /* which makes the key a list; in JSON, it is a * */
    size_t end;                  /* of the step in its key */
} path_step;

#define PATH_NO_INDEX UINT32_MAX

typedef struct {
    buffer names; /* that the steps point into; it does not move once the path is parsed */
    ARRAY_OF(path_step) steps;
} field_path;

typedef struct shredder shredder;
typedef struct cell_block cell_block;
typedef struct item_list item_list;
typedef struct outline outline;
typedef struct outline_type outline_type;

struct field_syntax {
    /* Both are NULL unless options describe the fields. The first sets F's syntax_own, even if it fails. */
    recut_status (*prepare)(framing *f, recut_error *err);
    void (*release)(void *own);

    /* NULL, or finds a record bad for what its framing cannot see. No such record is taken apart. */
    recut_status (*check)(const framing *f, slice record, buffer *scratch, recut_error *err);

    /* Writes the text of a field that is encoded to SCRATCH, which is empty. It may find the record bad. */
    recut_status (*decode)(const framing *f, field encoded, buffer *scratch, recut_error *err);

    /* These three are NULL unless a file's head bears on its records. F is the file's, and HEAD is what
     * settled it. The first sets F's file_state. TAKES_APART says that the reading is for fields. */
    recut_status (*open_file)(framing *f, slice head, bool takes_apart, recut_error *err);
    void (*close_file)(void *state);
    /* Leaves a record, which is UTF-8, alone or replaces it by what ROOM then holds. It may find it bad. */
    recut_status (*expand)(const framing *f, slice *record, buffer *room, recut_error *err);

    /* For columns; else NULL. Returns their number, and writes them to OUT if they are at most ROOM. Of a
     * record that is no header, it writes the first ROOM in any case. */
    size_t (*split)(const framing *f, slice record, bool is_header, field *out, size_t room);
    /* NULL, or a quicker way to a block of all the COUNT rows, where no option makes nulls. It may leave
     * none. */
    recut_status (*fill_cells)(const framing *f, const uint8_t *bytes, const span *spans, size_t count,
                               cell_block *cells, recut_error *err);

    /* The rest is for trees; else NULL. This gives a whole record, once it is expanded, as a field. */
    field (*root)(slice record);
    /* NULL if records have no names. The record need not be expanded, or UTF-8 yet. */
    field (*name_of)(slice record);
    /* Gives the children in the order of their bytes, and then false. */
    bool (*next_child)(child_walk *walk, child_field *child);
    /* NULL, or deals out the values of a record as fields/shred.h describes. False at the first doubt. */
    bool (*shred)(const framing *f, shredder *s, slice record);
    /* NULL, or adds the items at PATH as fields/items.h describes. ROOT lies in the file's own bytes, and
     * AS_TEXT is the same once it is decoded and expanded. It may find the record bad. */
    recut_status (*find_items)(const framing *f, const field_path *path, field root, field as_text,
                               item_list *found, recut_error *err);
    const outline_type *outline; /* NULL unless records lie in documents; see fields/outline.h */

    /* Parses a key into *PATH, which starts as all zeros, or says why these records can have no such key. */
    recut_status (*parse_path)(const char *key, field_path *path, recut_error *err);
    /* NULL if a step must be the name itself. Those that match agree after their last colons. */
    bool (*matches)(slice step, slice name);
    /* The first MARK in a list of keys that no key quotes, or NULL. NULL if keys quote nothing. */
    const char *(*find_mark)(const char *keys, char mark);
    /* NULL, or what a field comes to if that is plain to see: FIELD_NULL, or its text. Else the field itself.
     */
    field (*simplify)(const framing *f, field which);
    const char *key_advice; /* what its keys look like */

    bool has_typed_values; /* a record is one, so it is JSON as it stands; its paths are JSON Pointers */
    bool is_of_members;    /* but a record has a name and a colon before that value, so it needs braces */
    bool names_repeat;     /* children of one name are a list, where elsewhere the first counts */
    bool is_flat;          /* with that: the children are text, and have none of their own */
    bool may_be_malformed; /* the framing does not check all that the walk needs */
};

extern const field_syntax syntax_none, syntax_separated, syntax_json, syntax_json_members, syntax_xml,
    syntax_fastq, syntax_fasta, syntax_widths, syntax_logfmt;

/* Sets the syntax of F, which has just been opened, and checks that the options fit it. */
recut_status field_syntax_choose(framing *f, recut_error *err);

/* Safe after any failure to open F. */
void field_syntax_close(framing *f);

/* Sets *PASSES to whether ELEMENT has the attribute that STEP tests for. It may find the record bad. */
recut_status step_passes_test(const framing *f, const path_step *step, field element, buffer *scratch,
                              bool *passes, recut_error *err);

/* Every record then has at least one column, which may be empty. */
static inline bool framing_has_columns(const framing *f) {
    return f->syntax->split != NULL;
}

static inline bool framing_has_children(const framing *f) {
    return f->syntax->next_child != NULL;
}

static inline bool framing_has_elements(const framing *f) {
    return f->syntax->names_repeat && !f->syntax->is_flat;
}

static inline child_walk children_of(const framing *f, field parent) {
    return (child_walk){.framing = f, .parent = parent};
}

static inline bool children_next(child_walk *walk, child_field *next) {
    return walk->framing->syntax->next_child(walk, next);
}

static inline field field_simplified(const framing *f, field which) {
    return f->syntax->simplify != NULL ? f->syntax->simplify(f, which) : which;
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
