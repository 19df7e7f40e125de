/* The outline of a document: a copy of only those parts that some paths from its root lead to or through.
 * It is made from the bytes between the records, as they come, and is then walked as a record is. */
#ifndef RECUT_FIELDS_OUTLINE_H
#define RECUT_FIELDS_OUTLINE_H

#include "fields/syntax.h"

typedef struct {
    const char *key; /* for messages */
    const field_path *path;
    size_t reached; /* the steps that lead to where the outline is */
    bool is_done;   /* nothing later can match it */
} outline_path;

/* An open container that lies on a path. */
typedef struct {
    span name; /* an element's, in the text */
    bool is_object;
    size_t index, written; /* of the child in hand, and the children in the text */
} outline_level;

/* Starts as zeros but for its framing, its paths and pauses_after. */
struct outline {
    const framing *framing;
    ARRAY_OF(outline_path) paths;

    buffer text;
    ARRAY_OF(outline_level) levels;
    bool is_complete; /* nothing later can match any path */
    /* Where names repeat, it pauses once: at the first child off the paths, after it has taken this much. */
    uint64_t pauses_after, taken;
    bool is_paused; /* for its user to clear */

    /* For the syntax. A child that is not opened is passed whole. */
    size_t nested;
    bool is_copying;
    enum { OUTLINE_BETWEEN, OUTLINE_IN_NAME, OUTLINE_BEFORE_VALUE, OUTLINE_IN_VALUE } state;
    bool in_string, is_escaped;
    size_t child_at; /* in the text */
};

struct outline_type {
    /* NULL, or refuses a path that must lead to the records. */
    recut_status (*begin)(const outline *o, recut_error *err);
    /* Takes from the front of BYTES, which the framing has passed between records. It leaves some only when
     * it pauses or is complete. */
    recut_status (*take)(outline *o, slice *bytes, recut_error *err);
    /* NULL, or refuses a path that has led to this record. */
    recut_status (*pass_record)(const outline *o, slice record, recut_error *err);
    /* Appends to OUT, a copy of the text, what ends the levels that are open. */
    recut_status (*close)(const outline *o, buffer *out, recut_error *err);
};

extern const outline_type outline_of_json, outline_of_xml;

typedef enum { CHILD_OFF_PATHS, CHILD_ON_PATH, CHILD_AT_PATH_END } child_role;

/* The step that a child of the innermost level must match for P, or NULL. */
const path_step *outline_next_step(const outline *o, const outline_path *p);

/* Moves P into that child, which has ROLE so far. Returns its role now. */
child_role outline_enter_child(outline_path *p, child_role role);

/* After a child of the innermost level, or after the root. */
void outline_leave_child(outline *o);

/* Fails past the limit on a record. */
recut_status outline_append(outline *o, slice bytes, recut_error *err);

static inline outline_level *outline_innermost(const outline *o) {
    return &o->levels.items[ARRAY_COUNT(o->levels) - 1];
}

void outline_free(outline *o);

#endif
