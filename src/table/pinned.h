/* A table whose columns the option "schema" pins. They are given types, as those of "types" are; but no
 * column is inferred beside them, and a name that has no place makes its record bad. */
#ifndef RECUT_TABLE_PINNED_H
#define RECUT_TABLE_PINNED_H

#include "table/schema.h"

/* Replaces the path in the option "schema", if there is one, by the file's text, and takes over its settings.
 * So the file is read once, however many passes a table makes. */
recut_status pinned_load(recut_options *options, recut_error *err);

/* Puts the loaded schema under the types that CONFIG has been given. */
recut_status pinned_configure(const recut_options *options, table_config *config, recut_error *err);

/* The first field of a file's rows that has no column. Starts as all zeros. */
typedef struct {
    size_t number; /* from 1; 0 if there is none */
    buffer name;
} unplaced_field;

/* Appends a size_t for each field of the rows of IN: its field in the schema, or NAME_ABSENT. */
recut_status pinned_places(const table_config *config, const table_schema *schema, const input *in,
                           buffer *places, unplaced_field *unplaced, recut_error *err);

/* Appends the schema file that gives the WANTED columns of a table that was opened with OPTIONS. */
recut_status pinned_describe(const table_schema *schema, const column_list *wanted,
                             const recut_options *options, buffer *out, recut_error *err);

#endif
