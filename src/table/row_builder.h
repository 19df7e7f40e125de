/* Adds records to columns. */
#ifndef RECUT_TABLE_ROW_BUILDER_H
#define RECUT_TABLE_ROW_BUILDER_H

#include "framing/findings.h"
#include "table/append.h"
#include "table/schema.h"

/* One thread's. Starts as all zeros, and must not move. */
typedef struct {
    const table_config *config;
    const table_schema *schema;
    column table;
    size_t rows;
    appender values; /* its bytes are what the rows take */

    size_t ordinal;          /* of the file, plus 1 */
    ARRAY_OF(size_t) places; /* for each field of a row in that file: its field in the schema, if any */
    row_splitter row;
    line_finder lines;
    anomaly short_rows; /* under a header */
} row_builder;

/* It borrows both. Free R even after a failure. */
recut_status row_builder_init(row_builder *r, const table_config *config, const table_schema *schema,
                              recut_error *err);

/* Adds records of B from *NEXT on, until the rows take MOST_BYTES. A record that does not fit goes to
 * MISFITS, as a bad stretch; after one that is fatal, *NEXT is past the last record. */
recut_status row_builder_add(row_builder *r, const batch *b, size_t *next, size_t most_bytes,
                             findings *misfits, recut_error *err);

/* Moves the rows of FROM to the end of R. */
recut_status row_builder_take(row_builder *r, row_builder *from, recut_error *err);

void row_builder_free(row_builder *r);

#endif
