/* A block of records that are trees, shredded by the types of their members. */
#ifndef RECUT_TABLE_TREE_BLOCK_H
#define RECUT_TABLE_TREE_BLOCK_H

#include "fields/shred.h"
#include "reader/batch.h"
#include "record/record_text.h"
#include "table/type.h"

/* The columns, with those inside structs and lists. */
enum { MOST_SHREDDED_NODES = 1024 };

/* One thread's. Starts as all zeros, and must not move. */
typedef struct {
    shredder shredder;
    size_t nodes, rows;
    size_t to_walk;  /* records, before it is tried again */
    size_t failures; /* blocks in a row that gave no row */
} tree_block;

/* The members of a record are the children of TABLE from FIRST on, and have NAMES. It borrows both. A table
 * that is too wide is not shredded: that would cost each record its full width. */
recut_status tree_block_open(tree_block *t, const data_type *table, size_t first, const name_list *names,
                             recut_error *err);

/* The record as a struct, or NULL if T shreds nothing. */
static inline shred_node *tree_block_root(const tree_block *t) {
    return t->shredder.records.children;
}

/* Takes up to COUNT records of B from FROM on, in a part of MOST_BYTES. If it takes none, that one is for the
 * walk. */
recut_status tree_block_fill(tree_block *t, const batch *b, size_t from, size_t count, size_t most_bytes,
                             record_decoder *decoder, recut_error *err);

void tree_block_free(tree_block *t);

#endif
