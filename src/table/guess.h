/* Inference and building in one pass, for a receiver that can start over. The types of the first records are
 * a guess, which is checked as the rows are built. The outcome is that of table_infer and table_build. */
#ifndef RECUT_TABLE_GUESS_H
#define RECUT_TABLE_GUESS_H

#include "table/build.h"
#include "table/infer.h"

/* As table_infer. If it sets *IS_BUILT, the last rows that RECEIVER began are the whole table, with all its
 * columns, and the reading's warnings and its empty rejects are given too. If not, no rows that it was given
 * count, and they are for table_build to read. */
recut_status table_infer_and_build(input_set *in, inference_request request, table_schema *schema,
                                   table_receiver receiver, bool *is_built, recut_error *err);

#endif
