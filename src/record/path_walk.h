/* Finds what each node of a path tree matches in a record. */
#ifndef RECUT_RECORD_PATH_WALK_H
#define RECUT_RECORD_PATH_WALK_H

#include "record/path_tree.h"

typedef struct {
    field first; /* or missing */
    uint32_t count;
    /* Among the children of one parent: */
    uint32_t passed;    /* those that its name and test have chosen so far */
    bool has_very_name; /* one has its name with no prefix added */
} node_matches;

typedef struct {
    size_t node;
    field value;
    bool is_very_name;
} path_match;

/* One thread's working memory. Starts as all zeros. */
typedef struct {
    const path_tree *tree;
    const framing *framing;
    ARRAY_OF(node_matches) nodes;
    ARRAY_OF(path_match) later;   /* the matches after each node's first, in order */
    ARRAY_OF(path_match) pending; /* children that wait for the end of their parent */
    jump_table jumps;             /* for long paths */
    buffer scratch;
} path_walk;

/* Call it for each batch. */
recut_status path_walk_begin(path_walk *w, const path_tree *tree, const framing *f, recut_error *err);

/* The tree has paths. Fails with RECUT_BAD_RECORD, in a text that names no place, if FROM is malformed. */
recut_status path_walk_run(path_walk *w, field from, recut_error *err);

/* Appends each match of NODE to FIELDS. */
recut_status path_walk_list(const path_walk *w, size_t node, buffer *fields, recut_error *err);

void path_walk_free(path_walk *w);

#endif
