/* Puts values into columns as Spark's readers convert them. One that does not fit fails with
 * RECUT_BAD_RECORD, as in table/append.h. */
#ifndef RECUT_JVM_SPARK_VALUES_H
#define RECUT_JVM_SPARK_VALUES_H

#include "options.h"

#include "table/append.h"

typedef struct {
    const spark_options *options;
    appender *out;
    bool keeps_parts;   /* a member that does not fit is null, and the rest of its record is kept */
    bool is_malformed;  /* so it was in this record */
    bool has_read_more; /* than Spark would, and said so */
} spark_values;

/* In each of these C has no value at ROW or after it. */

/* TEXT is decoded and padded, and was a field of that KIND. */
recut_status spark_put_text(spark_values *v, column *c, size_t row, slice text, field_kind kind,
                            recut_error *err);

/* Starts a struct, a list or a map. */
recut_status spark_open(column *c, size_t row, recut_error *err);

/* Adds to the last value of a list or a map, and gives the *ROW of the item or the entry. */
recut_status spark_add_item(spark_values *v, column *c, size_t *row, recut_error *err);

/* Before a member is put: drops an earlier VALUE of its name, as Spark does. */
recut_status spark_make_way(spark_values *v, column *c, size_t row, const field *value, recut_error *err);

/* Takes the STATUS with which a member was put, and forgives a misfit if parts are kept. */
static inline recut_status spark_settle(spark_values *v, column *c, size_t row, recut_status status) {
    if (status != RECUT_BAD_RECORD || !v->keeps_parts) {
        return status;
    }
    column_truncate(c, row);
    v->is_malformed = true;
    return RECUT_OK;
}

/* For the values that the tight loops leave, and for a whole record. */
recut_status spark_put_json(spark_values *v, column *c, size_t row, const field *value, recut_error *err);
recut_status spark_put_xml(spark_values *v, column *c, size_t row, const field *value, recut_error *err);

/* The members of a JSON object or an XML element go to those of C, which is the table or an open struct. */
recut_status spark_put_json_members(spark_values *v, column *c, size_t row, const field *object,
                                    recut_error *err);
recut_status spark_put_xml_members(spark_values *v, column *c, size_t row, const field *element,
                                   recut_error *err);

#endif
