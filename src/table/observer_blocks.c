#include "table/observer_blocks.h"

/* Each step returns RECUT_END if the evidence no longer has the shape. The walk may then observe the same
 * records, since to see a value again changes nothing. */

static recut_status observe_node(observer *o, evidence *e, const shred_node *node, size_t count, size_t depth,
                                 recut_error *err);

/* The text of an element that has nothing else is the struct's own evidence. MEMBER may be NULL. */
static recut_status observe_own_text(observer *o, evidence *e, evidence *member, const shred_node *node,
                                     size_t count, size_t depth, recut_error *err) {
    const field *texts = node->own_text->fields;
    for (size_t i = 0; i < count; i++) {
        evidence *owner = node->states[i] == SHRED_MERE_TEXT && depth > 0 ? e : member;
        if (texts[i].kind != FIELD_MISSING) {
            TRY(owner != NULL ? observe_fields(o, owner, &texts[i], 1, depth + 1, err) : RECUT_END);
        }
    }
    return RECUT_OK;
}

static recut_status observe_struct(observer *o, evidence *e, const shred_node *node, size_t count,
                                   size_t depth, recut_error *err) {
    const bool has_elements = o->decoder.framing->syntax->names_repeat;
    for (size_t i = 0; i < node->child_count; i++) {
        const shred_node *child = &node->children[i];
        const size_t index = name_list_find(&e->names, child->name, i);
        evidence *member = index != NAME_ABSENT ? &e->members.items[index] : NULL;
        if (has_elements && child == node->own_text && child->role == SHRED_VALUE) {
            TRY(observe_own_text(o, e, member, node, count, depth, err));
        } else {
            TRY(member != NULL ? observe_node(o, member, child, count, depth + 1, err) : RECUT_END);
        }
    }
    return RECUT_OK;
}

static recut_status observe_node(observer *o, evidence *e, const shred_node *node, size_t count, size_t depth,
                                 recut_error *err) {
    if (node->role < SHRED_STRUCT) {
        return observe_fields(o, e, node->fields, count, depth, err);
    }
    if (evidence_is_irregular(e)) {
        return RECUT_OK;
    }
    if (node->role == SHRED_STRUCT) {
        return evidence_is_map(e) ? RECUT_END : observe_struct(o, e, node, count, depth, err);
    }
    size_t items = 0;
    for (size_t i = 0; i < count; i++) {
        items += shred_item_count(node->states[i]);
    }
    const bool is_repeat = o->decoder.framing->syntax->names_repeat;
    return observe_node(o, is_repeat ? e : e->members.items, node->children, items, depth + !is_repeat, err);
}

/* The walk does not observe text that lies only in children. */
static void leave_inner_text(shred_node *node) {
    node->takes_inner_text = false;
    for (size_t i = 0; i < node->child_count; i++) {
        leave_inner_text(&node->children[i]);
    }
}

/* The shape is taken anew each time that the records left to the walk have doubled. */
static recut_status renew_shape(observer *o, recut_error *err) {
    tree_block_free(&o->block);
    type_free(&o->shape);
    o->shape = (data_type){0};
    TRY(evidence_to_type(&o->tree.root, &o->shape, err));
    TRY(o->shape.kind == TYPE_STRUCT ? tree_block_open(&o->block, &o->shape, 0, &o->shape.names, err)
                                     : RECUT_OK);
    leave_inner_text(&o->block.shredder.records);
    return RECUT_OK;
}

/* Near the limit on columns, only the walk can say which record passes it. */
recut_status observe_tree_block(observer *o, const batch *b, size_t from, size_t count, size_t *rows,
                                recut_error *err) {
    enum { FIRST_WALKS = 2 };
    *rows = 0;
    if (o->tree.size > MOST_SHREDDED_NODES || o->decoder.framing->syntax->shred == NULL) {
        return RECUT_OK;
    }
    if (o->walks >= max_size(2 * o->walks_at_shape, FIRST_WALKS)) {
        o->walks_at_shape = o->walks;
        TRY(renew_shape(o, err));
    }
    TRY(tree_block_fill(&o->block, b, from, count, MIB, &o->row.keys.decoder, err));
    recut_status status =
        o->block.rows > 0 ? observe_node(o, &o->tree.root, tree_block_root(&o->block), o->block.rows, 0, err)
                          : RECUT_END;
    if (status == RECUT_END && o->block.rows > 0) {
        o->block.to_walk = o->block.rows;
    }
    *rows = status == RECUT_OK ? o->block.rows : 0;
    o->walks += *rows == 0;
    return status == RECUT_END ? RECUT_OK : status;
}
