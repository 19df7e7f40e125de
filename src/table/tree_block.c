#include "table/tree_block.h"

/* A block stays in the cache from its shredding until its columns are built. */
enum { MOST_ROWS = 128, BLOCK_BYTES = 32 * KIB, MOST_CELL_BYTES = MIB };
_Static_assert((int)MOST_TYPE_DEPTH < (int)MOST_SHRED_DEPTH, "the table is one more level");

static size_t count_nodes(const data_type *type) {
    size_t count = 1;
    for (size_t i = 0; i < type_child_count(type); i++) {
        count += count_nodes(&type->children.items[i]);
    }
    return count;
}

static shred_role role_of(type_kind kind) {
    return kind == TYPE_STRUCT                        ? SHRED_STRUCT
           : kind == TYPE_LIST                        ? SHRED_LIST
           : kind == TYPE_MAP || kind_is_source(kind) ? SHRED_SOURCE
                                                      : SHRED_VALUE;
}

static recut_status add_nodes(shred_node *parent, const data_type *types, const name_list *names,
                              recut_error *err) {
    TRY(shred_node_add_children(parent, names->count, err));
    for (size_t i = 0; i < names->count; i++) {
        shred_node *node = &parent->children[i];
        node->role = role_of(types[i].kind);
        node->takes_inner_text = kind_is_text(types[i].kind);
        TRY(node->role >= SHRED_STRUCT ? add_nodes(node, types[i].children.items, &types[i].names, err)
                                       : RECUT_OK);
    }
    shred_node_finish(parent, names);
    return RECUT_OK;
}

recut_status tree_block_open(tree_block *t, const data_type *table, size_t first, const name_list *names,
                             recut_error *err) {
    t->nodes = count_nodes(table);
    if (names->count == 0 || t->nodes > MOST_SHREDDED_NODES) {
        return RECUT_OK;
    }
    TRY(shred_node_add_children(&t->shredder.records, 1, err));
    tree_block_root(t)->role = SHRED_STRUCT;
    return add_nodes(tree_block_root(t), table->children.items + first, names, err);
}

static bool add_record(tree_block *t, const framing *f, slice record, record_decoder *decoder) {
    recut_error ignored; /* the walk meets it again */
    slice text = record;
    return record_as_text(f, decoder, &text, &ignored) == RECUT_OK &&
           record_expand(f, decoder, &text, &ignored) == RECUT_OK &&
           shredder_add(&t->shredder, f, text, text.data == record.data);
}

/* Where records draw doubts time after time, or leave most of their cells empty, the walk is the cheaper way.
 */
static void plan_walk(tree_block *t, bool doubts, size_t bytes) {
    enum { MOST_TURNS_OFF = 64 };
    t->failures = t->rows == 0 ? min_size(t->failures + 1, MOST_TURNS_OFF) : 0;
    t->to_walk = t->rows == 0                                ? t->failures - 1
                 : shredder_cell_count(&t->shredder) > bytes ? MOST_TURNS_OFF * t->rows
                                                             : doubts;
}

recut_status tree_block_fill(tree_block *t, const batch *b, size_t from, size_t count, size_t most_bytes,
                             record_decoder *decoder, recut_error *err) {
    const framing *f = &b->input->framing;
    const span *spans = b->spans + from;
    const size_t most_cell_bytes = min_size(most_bytes / 4, MOST_CELL_BYTES);
    const size_t first_length = spans->end - spans->begin;
    t->rows = 0;
    if (t->to_walk > 0 || tree_block_root(t) == NULL || f->syntax->shred == NULL ||
        first_length > most_cell_bytes / 8) {
        t->to_walk -= t->to_walk > 0;
        return RECUT_OK;
    }
    const size_t bytes = max_size(BLOCK_BYTES, first_length);
    TRY(shredder_begin(&t->shredder, bytes, most_cell_bytes, err));
    /* Lists need cells too, and room doubles. */
    count = min_size(min_size(count, MOST_ROWS), most_cell_bytes / (4 * t->nodes * sizeof(field)) + 1);
    bool doubts = false;
    while (!doubts && t->rows < count && spans[t->rows].end - spans->begin <= bytes) {
        doubts = !add_record(t, f, batch_record(b, from + t->rows), decoder);
        t->rows += !doubts;
    }
    plan_walk(t, doubts, t->rows > 0 ? spans[t->rows - 1].end - spans->begin : 0);
    return RECUT_OK;
}

void tree_block_free(tree_block *t) {
    shredder_free(&t->shredder);
    *t = (tree_block){0};
}
