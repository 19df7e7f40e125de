/* Only the first rows of a table. */
#ifndef RECUT_TABLE_HEAD_H
#define RECUT_TABLE_HEAD_H

#include "table/build.h"

#define ALL_ROWS UINT64_MAX

/* As table_build, but it stops after MOST_ROWS, and what lies beyond them cannot fail it. IN is then not
 * finished, so a look at the first rows leaves the rejects of a whole reading alone. */
recut_status table_build_head(input_set *in, const table_schema *schema, const column_list *wanted,
                              uint64_t most_rows, table_receiver receiver, recut_error *err);

#endif
