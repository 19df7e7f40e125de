/* A table's columns, from the evidence and the types that were given. */
#ifndef RECUT_TABLE_SCHEMA_H
#define RECUT_TABLE_SCHEMA_H

#include "table/evidence.h"
#include "table/policy.h"
#include "table/table_config.h"

/* Starts as all zeros, and is freed even after a failure. It borrows nothing. */
typedef struct {
    data_type columns;    /* those of "with", and then one for each of FIELDS */
    name_list fields;     /* as records name them; a column's name may differ, to be distinct */
    bool is_whole_record; /* a record that is a tree is the one column */
    bool has_elements;    /* its values are trees with attributes and text, and not keys' matches */
    bool is_sampled;      /* not all of the input was seen */
    size_t size;          /* the columns, with those inside structs and lists */
    column_origin origin;
    table_policy policy;
} table_schema;

static inline type_kind kind_of_with(with_field which) {
    return which == WITH_FILE || which == WITH_KEY ? TYPE_STRING : TYPE_INT64;
}

/* Fails with RECUT_LIMIT if the members of that many records, in that many bytes, would make a table that is
 * huge and nearly all nulls. The evidence is then spoiled. */
recut_status schema_refuse_sparse(const table_config *config, evidence_tree *tree, uint64_t rows,
                                  uint64_t bytes, recut_error *err);

/* It settles the evidence. */
recut_status schema_make(const table_config *config, evidence *root, table_schema *schema, recut_error *err);

/* Warns through OPTIONS of the columns that an option would give or type, and of given ones that no record
 * has. */
void schema_give_hints(const table_config *config, const evidence *root, const recut_options *options);

/* Whether they make the same rows of any records. */
bool schema_equal(const table_schema *a, const table_schema *b);

void schema_free(table_schema *schema);

#endif
