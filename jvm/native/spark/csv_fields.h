/* The fields of a row as Spark's reader divides and decodes them. */
#ifndef RECUT_JVM_SPARK_CSV_FIELDS_H
#define RECUT_JVM_SPARK_CSV_FIELDS_H

#include "options.h"

#include "fields/field.h"

/* Set the first four members, and then call csv_fields_begin for each row. */
typedef struct {
    const spark_options *options;
    const csv_dialect *dialect;
    buffer *text;
    bool drops_cr; /* from a CRLF inside quotes, as Spark does where the rows end so */
    slice row;
    size_t at, count;
} csv_fields;

static inline void csv_fields_begin(csv_fields *f, slice row) {
    f->row = row;
    f->at = f->count = 0;
}

/* Gives FIELD_TEXT, which is padded and lasts until the next call, or FIELD_NULL; RECUT_END after the last.
 */
recut_status csv_fields_next(csv_fields *f, field *next, recut_error *err);

/* Names the columns after the fields of ROW, or by their places unless it IS_HEADER. *NAMES is empty. */
recut_status csv_fields_name(csv_fields *f, slice row, bool is_header, name_list *names, recut_error *err);

/* Whether ROWS write a quote inside quotes as two. */
bool csv_doubles_quotes(const csv_fields *f, slice rows);

#endif
