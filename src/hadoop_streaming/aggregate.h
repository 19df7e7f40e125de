/* The arithmetic of `-reducer aggregate`, whose keys are Type:id. */
#ifndef RECUT_HADOOP_STREAMING_AGGREGATE_H
#define RECUT_HADOOP_STREAMING_AGGREGATE_H

#include "base/bytes.h"

typedef enum {
    LONG_VALUE_SUM,
    LONG_VALUE_MAX,
    LONG_VALUE_MIN,
    DOUBLE_VALUE_SUM,
    STRING_VALUE_MAX,
    STRING_VALUE_MIN,
    UNIQ_VALUE_COUNT,
    VALUE_HISTOGRAM,
    AGGREGATE_TYPES
} aggregate_type;

recut_status aggregate_parse_key(slice key, aggregate_type *type, slice *id, recut_error *err);

/* The part of VALUE by which a type tells values apart; empty if it has no need to. Sorting by it lets
 * those types count distinct values without holding them. */
slice aggregate_item(aggregate_type type, slice value);

/* All zeros to begin with. */
typedef struct {
    aggregate_type type;
    uint64_t items;
    int64_t whole;
    double real;
    buffer text;                     /* the best string so far, or working space */
    ARRAY_OF(struct height) heights; /* of a histogram: how many finished items have each count */
} aggregate;

void aggregate_restart(aggregate *a, aggregate_type type);

/* VALUE is valid UTF-8. Values with one item come together, and the first of them STARTS_ITEM. */
recut_status aggregate_add(aggregate *a, slice value, bool starts_item, recut_error *err);

/* Appends the result, once, after at least one value. */
recut_status aggregate_report(aggregate *a, buffer *out, recut_error *err);

void aggregate_free(aggregate *a);

#endif
