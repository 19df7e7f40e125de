/* A table's columns, from the evidence and the types that were given. */
#ifndef RECUT_TABLE_SCHEMA_H
#define RECUT_TABLE_SCHEMA_H

#include "table/evidence.h"
#include "table/table_config.h"

/* How the records meet a schema that the caller declares (table/declared.h). All zeros for any other. */
typedef struct {
    bool is_declared;
    bool binds_header; /* a header's names choose the columns; else the fields of a row go by position */
    bool trims_xml;    /* the white space around the text of an element or attribute is dropped */
    bool folds_case;   /* names in XML and in a header match in any ASCII letter case */
} binding;

/* Starts as all zeros, and is freed even after a failure. It borrows nothing. */
typedef struct {
    data_type columns;    /* those of "with", and then one for each of FIELDS */
    name_list fields;     /* as records name them; a column's name may differ, to be distinct */
    bool is_whole_record; /* a record that is a tree is the one column */
    bool is_sampled;      /* not all of the input was seen */
    size_t size;          /* the columns, with those inside structs and lists */
    binding binding;
    name_list declared; /* the fields that a declared schema has; FIELDS are those of them that are built */
} table_schema;

static inline type_kind kind_of_with(with_field which) {
    return which == WITH_FILE ? TYPE_STRING : TYPE_INT64;
}

recut_status schema_make(const table_config *config, const evidence *root, table_schema *schema,
                         recut_error *err);

/* Warns through OPTIONS of the columns that an option would type, and of given ones that no record has. */
void schema_give_hints(const table_config *config, const evidence *root, const recut_options *options);

void schema_free(table_schema *schema);

#endif
