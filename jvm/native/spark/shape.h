/* What the values at one place in the rows have shown of their type, as Spark's inference sees it. Shapes
 * merge in any grouping. */
#ifndef RECUT_JVM_SPARK_SHAPE_H
#define RECUT_JVM_SPARK_SHAPE_H

#include "options.h"

enum {
    SHAPE_INT = 1 << 0,
    SHAPE_LONG = 1 << 1,
    SHAPE_DECIMAL = 1 << 2,
    SHAPE_DOUBLE = 1 << 3,
    SHAPE_BOOLEAN = 1 << 4,
    SHAPE_DATE = 1 << 5,
    SHAPE_NTZ = 1 << 6,
    SHAPE_TIMESTAMP = 1 << 7,
    SHAPE_STRING = 1 << 8,
    SHAPE_STRUCT = 1 << 9,
    SHAPE_ARRAY = 1 << 10,
    SHAPE_REPEATS = 1 << 11, /* in some XML element */

    /* These two are for the root, and say how its members merge. */
    SHAPE_BY_POSITION = 1 << 12,
    SHAPE_IN_ANY_CASE = 1 << 13
};

/* No member has this name, which is not UTF-8. */
#define SHAPE_ITEMS "\xff"

/* Starts as all zeros. */
typedef struct spark_shape spark_shape;
struct spark_shape {
    uint32_t seen;
    uint8_t whole_digits, scale; /* of the decimals */
    uint64_t parent;             /* the number of the last element that held it */
    name_list names;             /* by position, only the members that the first row has are named */
    ARRAY_OF(spark_shape) members;
};

typedef struct {
    spark_shape root;
    size_t size; /* the shapes below it */
} shape_tree;

/* Adds an unseen member. NAME is absent, or unset for one that has none. Any earlier member may move. */
recut_status shape_add_member(shape_tree *tree, spark_shape *s, slice name, recut_error *err);

/* Finds or adds one. */
recut_status shape_member(shape_tree *tree, spark_shape *s, slice name, spark_shape **member,
                          recut_error *err);

recut_status shape_encode(const spark_shape *s, buffer *out, recut_error *err);

/* ENCODED is of later rows than those of TREE. */
recut_status shape_merge_encoded(shape_tree *tree, slice encoded, recut_error *err);

/* Appends the schema that Spark would infer, in its JSON. */
recut_status shape_write_schema(const spark_options *o, const spark_shape *root, buffer *out,
                                recut_error *err);

void shape_free(spark_shape *s);

#endif
