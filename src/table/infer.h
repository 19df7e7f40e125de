/* Inference: the pass over the input that settles a table's columns. */
#ifndef RECUT_TABLE_INFER_H
#define RECUT_TABLE_INFER_H

#include "reader/input_set.h"
#include "table/schema.h"

/* Of a file that can be read only once, the records that start before here are looked at. */
#define SAMPLE_BYTES (32 * MIB)

/* IN is open on quiet options without "rejects", since the reading of the rows reports all that; OPTIONS are
 * the table's own. READ_ONCE has a flag for each file. With every type given, only the files' heads are read.
 */
recut_status table_infer(input_set *in, const recut_options *options, const bool *read_once,
                         table_schema *schema, recut_error *err);

#endif
