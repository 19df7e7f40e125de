/* Inference: the pass over the input that settles a table's columns. */
#ifndef RECUT_TABLE_INFER_H
#define RECUT_TABLE_INFER_H

#include "reader/input_set.h"
#include "table/observer.h"
#include "table/schema.h"

#include <stdatomic.h>

/* Of a file that can be read only once, the records that start before here are looked at. */
#define SAMPLE_BYTES (32 * MIB)

/* With every type given, those that start before here say whether a spelling must be sought. */
#define SPELLING_SAMPLE_BYTES (256 * KIB)

typedef struct {
    const recut_options *options; /* the table's own, for its hints */
    const bool *is_sampled;       /* for each file; or NULL for none */
    bool needs_only_shapes;       /* see table_config; no spelling is then hinted at */
    bool *has_read_heads;         /* NULL, or a flag that table_infer sets before its last reading */
} inference_request;

/* IN is open on quiet options without "rejects", since the reading of the rows reports all that. With every
 * type given, only the files' heads and the start of the first are read, as a rule. */
recut_status table_infer(input_set *in, inference_request request, table_schema *schema, recut_error *err);

/* The rest is that function in parts, for table/guess.c. */

/* Starts as all zeros, and must not move. */
typedef struct {
    input_set *in;
    inference_request request;
    table_config config;
    name_list key_names;
    observer total; /* for the ordered step */
    bool is_sampled;
    uint64_t rows, bytes; /* of the reading so far */
    size_t threads;
    size_t worker_columns;   /* the most whose evidence may be kept for each batch that is under way */
    atomic_bool is_too_wide; /* for that, so the ordered step observes all */
} inference;

/* Its evidence is kept from batch to batch. All of it has been merged before, so it only saves work. */
typedef struct {
    observer part;
    bool has_batch, has_known;
} inference_scratch;

/* Sets *IS_SETTLED if no record need be read. Close RUN even after a failure. */
recut_status inference_open(inference *run, input_set *in, inference_request request, bool *is_settled,
                            recut_error *err);

/* These three are a consumer's. KNOWN is NULL, or evidence that the total has, for a scratch to start from.
 */
recut_status inference_work(inference *run, const evidence_tree *known, const batch *b, inference_scratch *s,
                            recut_error *err);
recut_status inference_commit(inference *run, const batch *b, inference_scratch *s, bool *has_changed,
                              recut_error *err);
void inference_free_scratch(void *context, void *scratch);

/* For every batch, whether or not it is observed. */
static inline void inference_count(inference *run, const batch *b) {
    run->rows += b->count;
    run->bytes += b->length;
}

/* Makes the schema, and gives its hints. */
recut_status inference_conclude(inference *run, table_schema *schema, recut_error *err);

void inference_close(inference *run);

#endif
