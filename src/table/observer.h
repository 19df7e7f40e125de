/* Gathers the evidence of records. */
#ifndef RECUT_TABLE_OBSERVER_H
#define RECUT_TABLE_OBSERVER_H

#include "fields/members.h"
#include "table/evidence.h"
#include "table/table_config.h"
#include "table/tree_block.h"

/* What lies deeper stays as its source text. An XML level may be both a list and a struct. */
enum { MOST_LEVELS = 25 };
_Static_assert(2 * MOST_LEVELS + 2 <= MOST_TYPE_DEPTH, "Arrow must be able to import what is inferred");

/* One thread's. Starts as zeros but for the first two members. */
typedef struct {
    const table_config *config;
    const name_list *key_names; /* if the columns are those of keys */
    evidence_tree tree;

    const input *input;
    size_t ordinal;          /* the input's, plus 1 */
    ARRAY_OF(size_t) places; /* for each field of a row in that file: its member of the root */
    row_splitter row;
    field_decoder decoder;
    uint64_t visits;

    /* For table/observer_blocks.h. */
    data_type shape;
    tree_block block;
    size_t walks, walks_at_shape; /* records that no block took */
} observer;

/* Adds the columns that the head of IN names. */
recut_status observer_add_head(observer *o, const input *in, recut_error *err);

/* Observes the head of a new file, and the first COUNT records of B. One that cannot be taken apart is passed
 * over: it is for the reading of the rows to report. */
recut_status observe_records(observer *o, const batch *b, size_t count, recut_error *err);

/* Values of the column whose evidence is E, at DEPTH below the record. */
recut_status observe_fields(observer *o, evidence *e, const field *values, size_t count, size_t depth,
                            recut_error *err);

/* Leaves it as it started. */
void observer_reset(observer *o);

/* Whether "types" names a member of the records, which must then be objects. */
bool types_name_members(const table_config *config);

#endif
