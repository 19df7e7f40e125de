/* Builds a table's rows by Spark's rules. Blocks of records on which those agree with recut's own go through
 * its tight loops. */
#ifndef RECUT_JVM_SPARK_ROWS_H
#define RECUT_JVM_SPARK_ROWS_H

#include "records.h"
#include "values.h"

#include "table/row_builder.h"

/* Starts as all zeros, and must not move. */
typedef struct {
    spark_records *records;
    row_builder *builder;
    spark_values values;
    slice text;          /* of the record whose rows are being added */
    size_t fields;       /* that a CSV row should have */
    size_t first_fields; /* that the header or the first row has */
    bool checks_width, takes_blocks, has_warned;
} spark_rows;

/* Sets in POLICY what these rows need, before the builder is made. */
void spark_rows_shape(spark_rows *s, const spark_options *o, table_policy *policy);

/* It borrows all three, and checks the header of IN. */
recut_status spark_rows_open(spark_rows *s, spark_records *records, row_builder *builder, const input *in,
                             recut_error *err);

/* As row_builder_add. */
recut_status spark_rows_add(spark_rows *s, const batch *b, batch_progress *at, size_t most_bytes,
                            recut_error *err);

#endif
