/* Gathers the shapes of one split's rows. */
#ifndef RECUT_JVM_SPARK_INFERENCE_H
#define RECUT_JVM_SPARK_INFERENCE_H

#include "records.h"
#include "shape.h"

/* Starts as all zeros but for its records. Free its root. */
typedef struct {
    spark_records *records;
    shape_tree tree;
    uint64_t elements; /* that have been observed */
} spark_inference;

/* A malformed record is passed over, for the reading of the rows to judge. */
recut_status spark_infer(spark_inference *s, const batch *b, recut_error *err);

/* Whether no later row could change the schema. */
static inline bool spark_inference_is_done(const spark_inference *s) {
    const spark_options *o = s->records->options;
    return o->format == SPARK_CSV && !o->infers_types && s->tree.root.names.count > 0;
}

#endif
