/* A nested table seen as related flat ones: one for its rows, and one for each list or map at any depth.
 * Nothing is copied, since the child of a list already holds the rows of that list's table. */
#ifndef RECUT_TABLE_RELATED_H
#define RECUT_TABLE_RELATED_H

#include "table/row_range.h"

enum { MOST_RELATED_TABLES = 1000 };

/* The columns that number the rows come first. The main table has no parent. */
enum { RELATED_ID, RELATED_PARENT };

typedef struct {
    data_type columns; /* a struct of types that have no children */
    column_list all;
    size_t id_count; /* of its columns */
    size_t parent;   /* an earlier table */
    /* For each column, where its values are. For the ids that is the column whose rows are this table's. */
    ARRAY_OF(column_path) sources;
} related_table;

/* Starts as all zeros, and is freed even after a failure. It borrows nothing. The main table is the first. */
typedef struct {
    name_list names; /* each is safe as the stem of a file's name */
    ARRAY_OF(related_table) tables;
} related_tables;

/* NESTED is a table's type. Fails if there would be more than MOST_RELATED_TABLES. */
recut_status related_tables_make(const data_type *nested, related_tables *related, recut_error *err);

void related_tables_free(related_tables *related);

/* Appends the JSON that recut_table_related_layout gives. */
recut_status related_tables_describe(const related_tables *related, buffer *out, recut_error *err);

#endif
