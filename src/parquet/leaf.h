/* Parquet stores a nested table as its leaves: one flat column for each type that has no children. */
#ifndef RECUT_PARQUET_LEAF_H
#define RECUT_PARQUET_LEAF_H

#include "parquet/thrift.h"
#include "table/row_range.h"

/* The values are those of parquet.thrift. */
typedef enum {
    PHYSICAL_BOOLEAN = 0,
    PHYSICAL_INT32 = 1,
    PHYSICAL_INT64 = 2,
    PHYSICAL_FLOAT = 4,
    PHYSICAL_DOUBLE = 5,
    PHYSICAL_BYTE_ARRAY = 6,
    PHYSICAL_FIXED_LEN_BYTE_ARRAY = 7 /* only for wide decimals */
} physical_type;

/* Parquet has no struct without members, so one is stored as this string. */
#define EMPTY_STRUCT_TEXT "{}"

/* In a related table a leaf is flat, with a row for each row of the column at its path. */
typedef enum {
    LEAF_NESTED,
    LEAF_OF_ITEMS,  /* their values */
    LEAF_OF_IDS,    /* their numbers */
    LEAF_OF_PARENTS /* the numbers of the lists that hold them */
} leaf_content;

typedef struct {
    const data_type *type;
    physical_type physical;
    size_t width; /* of a value in an open page, where a boolean takes a byte; 0 for a byte array */
    column_path path;
    uint8_t most_definition, most_repetition;
    leaf_content content;
} parquet_leaf;

static inline bool leaf_is_numbered(const parquet_leaf *leaf) {
    return leaf->content >= LEAF_OF_IDS;
}

/* Starts as all zeros, and is freed even after a failure. It borrows TABLE and WANTED. */
typedef struct {
    const data_type *table;
    const column_list *wanted;
    ARRAY_OF(parquet_leaf) leaves;
    size_t elements; /* of the schema in the footer */
} parquet_schema;

recut_status parquet_schema_make(const data_type *table, const column_list *wanted, parquet_schema *schema,
                                 recut_error *err);
void parquet_schema_free(parquet_schema *schema);

/* Adds LEAF with a copy of PATH. */
recut_status parquet_schema_add_leaf(parquet_schema *schema, parquet_leaf leaf, const column_path *path,
                                     recut_error *err);

/* All is optional but a map's entries and their keys. GRANDPARENT may be NULL. */
static inline bool child_is_required(const data_type *grandparent, const data_type *parent, size_t child) {
    return parent->kind == TYPE_MAP ||
           (grandparent != NULL && grandparent->kind == TYPE_MAP && child == MAP_KEY);
}

/* Each writes a list, as the field FIELD_ID: of every SchemaElement, or of the names that lead to LEAF. */
void parquet_schema_write(const parquet_schema *schema, thrift_writer *t, uint8_t field_id);
void parquet_path_write(const parquet_schema *schema, const parquet_leaf *leaf, thrift_writer *t,
                        uint8_t field_id);

#endif
