/* Cuts inputs into part files that hold whole records and are each valid alone. */
#ifndef RECUT_VERBS_SPLIT_SPLIT_H
#define RECUT_VERBS_SPLIT_SPLIT_H

#include "options/options.h"

/* Exactly one is not 0. */
typedef struct {
    uint64_t parts;   /* this many, of about equal size; the inputs are read twice */
    uint64_t records; /* in each part */
    uint64_t size;    /* the most bytes in a part of more than one record, before compression */
} split_rule;

/* Names have five digits, so that a directory of parts is read in order. */
enum { MOST_PARTS = 100000 };

/* Writes the directory that the "output" option names, whole or not at all. */
recut_status split_inputs(const recut_options *options, const char *const *inputs, size_t input_count,
                          split_rule rule, recut_error *err);

#endif
