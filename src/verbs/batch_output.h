/* The records of one batch that a verb prints as it reads: formatted in its work step, and written in its
 * commit. */
#ifndef RECUT_VERBS_BATCH_OUTPUT_H
#define RECUT_VERBS_BATCH_OUTPUT_H

#include "verbs/consumer_scratch.h"
#include "verbs/verbs.h"

/* Starts as all zeros, and is reused. */
typedef struct {
    size_t next, end;          /* the records yet to be formatted, as places in the batch or in CHOSEN */
    ARRAY_OF(uint32_t) chosen; /* places in the batch, rising; unused while it has none */
    ARRAY_OF(span) spans;      /* theirs */
    formatted_records all;
    buffer text;
    consumer_scratch passed_on;
} batch_output;

/* What one verb's batches share. Starts as zeros but for the first two members. */
typedef struct {
    const form *form;
    verb_output to;
    bool owes_terminator; /* `verbatim` adds none to a file's last record, unless another follows */
} record_output;

/* Formats as many records from NEXT on as the form takes at once, which is nearly always all. */
recut_status batch_output_format(batch_output *o, const record_output *out, const batch *b, recut_error *err);

/* Writes what was formatted and then the rest, and leaves O with none chosen. */
recut_status batch_output_write(batch_output *o, record_output *out, const batch *b, recut_error *err);

void batch_output_free(batch_output *o);

#endif
