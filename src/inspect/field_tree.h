/* The fields of an inspection. They are the columns of the table that its sample makes, and the members of
 * those, so no type or name is judged here. */
#ifndef RECUT_INSPECT_FIELD_TREE_H
#define RECUT_INSPECT_FIELD_TREE_H

#include "inspect/inspect.h"
#include "table/schema.h"

#define NO_FIELD SIZE_MAX

/* The members of a struct. */
typedef struct {
    const data_type *type; /* NULL if they are not listed */
    size_t first_place;
} member_listing;

/* Starts as zeros but for the first two members. It borrows the schema. */
typedef struct {
    inspection *result;
    const framing *framing;
    const table_schema *schema;
    member_listing of_record;
    ARRAY_OF(member_listing) of_fields; /* for each of the result's */
    ARRAY_OF(size_t) places;            /* the field of each member, or NO_FIELD */

    size_t most_depth;
    buffer path;
    size_t stars; /* members on the path whose name is a wildcard */
} field_tree;

/* Adds the fields to the result, without examples. */
recut_status field_tree_build(field_tree *t, const table_schema *schema, recut_error *err);

/* Whether the records are arrays that hold no structs. Their fields are then their places, which the schema
 * does not count: this adds the next. */
bool field_tree_lists_places(const field_tree *t);
recut_status field_tree_add_place(field_tree *t, recut_error *err);

/* Takes examples from one record, and counts the items of its lists. */
recut_status field_tree_take_examples(field_tree *t, slice record, recut_error *err);

void field_tree_free(field_tree *t);

/* What a list or a map holds, or NULL for any other type. */
static inline const data_type *type_of_items(const data_type *type) {
    return type->kind == TYPE_MAP    ? type_of_map_values(type)
           : type->kind == TYPE_LIST ? type->children.items
                                     : NULL;
}

#endif
