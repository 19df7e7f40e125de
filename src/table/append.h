/* Puts fields into columns. A value that does not fit fails with RECUT_BAD_RECORD and a text that names its
 * column but no place; what was added for its record is then the caller's to drop. */
#ifndef RECUT_TABLE_APPEND_H
#define RECUT_TABLE_APPEND_H

#include "fields/members.h"
#include "table/column.h"
#include "table/policy.h"
#include "table/scalar.h"

typedef struct {
    field_decoder decoder;
    spelling spelling;
    table_policy policy;
    bool elements_are_text; /* as keys give them */
    bool is_sampled;        /* types were inferred from only the start of the input */
    bool has_news;          /* see table/news.h */
    bool trims_text;        /* in this record */

    size_t bytes;      /* that the values will take, with their nulls */
    size_t most_bytes; /* by the end of this record */
} appender;

/* Each item of a list takes room for all its members, so a short record could ask for any amount of memory.
 */
static inline void appender_begin_record(appender *a, size_t row_bytes, size_t record_length) {
    a->bytes += row_bytes;
    a->most_bytes = a->bytes + 64 * MIB + 8 * record_length;
}

/* Field i goes to COLUMNS[PLACES[i]], or nowhere if that is NAME_ABSENT. */
recut_status append_fields(appender *a, column *columns, const size_t *places, size_t row,
                           const field *fields, size_t count, recut_error *err);

/* Every STRIDE-th field goes to C, for COUNT rows from ROW on. */
recut_status append_column(appender *a, column *c, size_t row, const field *fields, size_t stride,
                           size_t count, recut_error *err);

/* The members of a record that is a tree go to the last columns of TABLE, which have their NAMES. */
recut_status append_record(appender *a, column *table, const name_list *names, size_t row, field root,
                           recut_error *err);

#endif
