/* The Java classes whose work recut does itself, and the refusal of all others. */
#ifndef RECUT_HADOOP_STREAMING_CLASSES_H
#define RECUT_HADOOP_STREAMING_CLASSES_H

#include "hadoop_streaming/arguments.h"
#include "hadoop_streaming/properties.h"

typedef enum {
    ROLE_INPUT_FORMAT,  /* an input_format */
    ROLE_OUTPUT_FORMAT, /* has one choice */
    ROLE_PARTITIONER,   /* whether it goes by fields */
    ROLE_COMPARATOR,    /* likewise */
    ROLE_CODEC,         /* a codec */
    ROLE_MAP_KEY,       /* a writable_type, as are the next three */
    ROLE_MAP_VALUE,
    ROLE_KEY,
    ROLE_VALUE,
    ROLE_KINDS
} class_role;

typedef enum { TYPE_UNDECLARED, TYPE_TEXT, TYPE_LONG } writable_type;

/* Gives what the class in each role means, or Hadoop's default. It refuses every other class, and every
 * property that would have Hadoop write something else than recut does. */
recut_status classes_choose(const arguments *a, const properties *p, int chosen[ROLE_KINDS],
                            recut_error *err);

/* IdentityMapper or IdentityReducer. */
bool class_is_identity(const char *name);

#endif
