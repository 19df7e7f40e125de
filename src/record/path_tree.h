/* The paths of many keys, merged so that one walk over a record finds them all. */
#ifndef RECUT_RECORD_PATH_TREE_H
#define RECUT_RECORD_PATH_TREE_H

#include "fields/syntax.h"

/* Node 0 is where the walk starts, and stands for none below. */
typedef struct {
    path_step step;
    size_t parent, first_child, next_sibling;
    /* Its children are hashed by name, so that many keys cost no more for each member than a few. */
    size_t first_bucket, bucket_mask;
    size_t next_in_bucket;
} path_node;

/* All zeros has no paths. Threads may share one. */
typedef struct {
    ARRAY_OF(path_node) nodes;
    size_t depth;             /* the steps of the longest path */
    ARRAY_OF(size_t) buckets; /* the first node in each */
} path_tree;

/* It borrows the names of PATH. *LAST is the node of its last step. */
recut_status path_tree_add(path_tree *tree, const field_path *path, size_t *last, recut_error *err);

/* After the last path. */
recut_status path_tree_finish(path_tree *tree, const field_syntax *syntax, recut_error *err);

/* The first node in the bucket below PARENT that holds every step that NAME might match. */
size_t path_tree_bucket(const path_tree *tree, const path_node *parent, const field_syntax *syntax,
                        slice name);

void path_tree_free(path_tree *tree);

#endif
