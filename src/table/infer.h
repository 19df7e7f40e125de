/* Inference: the pass over the input that settles a table's columns. */
#ifndef RECUT_TABLE_INFER_H
#define RECUT_TABLE_INFER_H

#include "reader/input_set.h"
#include "table/schema.h"

/* Of a file that can be read only once, the records that start before here are looked at. */
#define SAMPLE_BYTES (32 * MIB)

/* With every type given, those that start before here say whether a spelling must be sought. */
#define SPELLING_SAMPLE_BYTES (256 * KIB)

typedef struct {
    const recut_options *options; /* the table's own, for its hints */
    const bool *is_sampled;       /* for each file; or NULL for none */
    bool needs_only_shapes;       /* see table_config; no spelling is then hinted at */
} inference_request;

/* IN is open on quiet options without "rejects", since the reading of the rows reports all that. With every
 * type given, only the files' heads and the start of the first are read, as a rule. */
recut_status table_infer(input_set *in, inference_request request, table_schema *schema, recut_error *err);

#endif
