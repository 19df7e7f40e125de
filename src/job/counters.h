/* A job's counters: the engine's own, which have Hadoop's names, and those that its tasks name. */
#ifndef RECUT_JOB_COUNTERS_H
#define RECUT_JOB_COUNTERS_H

#include "base/bytes.h"

typedef enum {
    MAP_INPUT_RECORDS,
    MAP_OUTPUT_RECORDS,
    MAP_OUTPUT_BYTES,
    COMBINE_INPUT_RECORDS,
    COMBINE_OUTPUT_RECORDS,
    REDUCE_INPUT_GROUPS,
    REDUCE_INPUT_RECORDS,
    REDUCE_OUTPUT_RECORDS,
    SPILLED_RECORDS,
    LAUNCHED_MAPS,
    LAUNCHED_REDUCES,
    BYTES_READ,
    BYTES_WRITTEN,
    BUILT_IN_COUNTERS
} built_in_counter;

enum { MOST_NAMED_COUNTERS = 10000, LONGEST_COUNTER_NAME = 1024 };

/* All zeros is empty. One thread at a time. Sums wrap around, as Hadoop's do. */
typedef struct {
    uint64_t built_in[BUILT_IN_COUNTERS];
    ARRAY_OF(struct named_counter) named; /* in order of group and name */
    buffer names;                         /* the bytes that they refer to */
} counters;

recut_status counters_add(counters *c, slice group, slice name, int64_t amount, recut_error *err);
recut_status counters_merge(counters *into, const counters *from, recut_error *err);

/* Built-in or named; 0 if there is none such. */
int64_t counters_value(const counters *c, slice group, slice name);

/* Appends them in Hadoop's layout, fit for a terminal. */
recut_status counters_describe(const counters *c, buffer *text, recut_error *err);

void counters_free(counters *c);

#endif
