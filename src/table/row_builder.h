/* Adds records to columns. */
#ifndef RECUT_TABLE_ROW_BUILDER_H
#define RECUT_TABLE_ROW_BUILDER_H

#include "framing/findings.h"
#include "table/append.h"
#include "table/key_block.h"
#include "table/pinned.h"
#include "table/tree_block.h"

/* What is built. Whatever is opened with it borrows all three. */
typedef struct {
    const table_config *config;
    const table_schema *schema;
    const column_list *wanted;
} table_plan;

/* How far the records of one batch have been added. Starts as all zeros. */
typedef struct {
    size_t next;
    size_t tried;     /* under "each": the items before this place are known to fit, or have been passed */
    findings misfits; /* the records before it that do not fit, as bad stretches */
} batch_progress;

/* One thread's. Starts as all zeros, and must not move. */
typedef struct {
    const table_config *config;
    const table_schema *schema;
    column table;
    size_t rows;
    appender values;        /* its bytes are what the rows take */
    bool leaves_long_lists; /* it stops before a record whose lists would take it past its most bytes */

    size_t ordinal;          /* of the file, plus 1 */
    ARRAY_OF(size_t) places; /* for each field of a row in that file: its field in the schema, if built */
    unplaced_field unplaced;
    row_splitter row;
    tree_block trees;
    key_block keys;
    line_finder lines;
    anomaly short_rows; /* under a header */
} row_builder;

/* Only the wanted columns are built, and so checked. But where bad records are set aside all are, so that the
 * rows are the same whichever are wanted. Free R even after a failure. */
recut_status row_builder_init(row_builder *r, const table_plan *plan, recut_error *err);

/* Adds records of B until the rows take MOST_BYTES. After a misfit that is fatal, AT is past the last.
 * Under "each" a misfit takes back the rows of its whole record, so none is left in R unless all will fit. */
recut_status row_builder_add(row_builder *r, const batch *b, batch_progress *at, size_t most_bytes,
                             recut_error *err);

/* For a driver that takes single records itself: adds the next *COUNT from FROM on as one block. It returns
 * RECUT_BAD_RECORD, with no text, if there is no block or one of those does not fit; none is then added. */
recut_status row_builder_add_block(row_builder *r, const batch *b, size_t from, size_t most_bytes,
                                   size_t *count, recut_error *err);

/* Makes RECORD the only row, without the columns of "with". A misfit is a failure, whose text names no place.
 */
recut_status row_builder_set(row_builder *r, const input *in, slice record, recut_error *err);

/* Moves the count of short rows from FROM, whose rows are later ones. */
void row_builder_take_short_rows(row_builder *r, row_builder *from);

/* Drops the rows. Their memory is kept for the next if it is at most MOST_KEPT. */
void row_builder_clear(row_builder *r, size_t most_kept);

void row_builder_free(row_builder *r);

#endif
