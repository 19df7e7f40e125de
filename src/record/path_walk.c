#include "record/path_walk.h"

#include "base/diagnostic.h"

#include <stdio.h>

recut_status path_walk_begin(path_walk *w, const path_tree *tree, const framing *f, recut_error *err) {
    w->tree = tree;
    w->framing = f;
    buffer_recycle(&w->scratch);
    buffer_recycle(&w->later.bytes);
    buffer_recycle(&w->pending.bytes);
    return ARRAY_RESERVE(w->nodes, ARRAY_COUNT(tree->nodes), err);
}

/* Without jumps each level reads what lies below it once more, which is the cheaper way for a few levels. */
static bool uses_jumps(const path_walk *w) {
    enum { MOST_STEPS_WITHOUT_JUMPS = 4 };
    return w->tree->depth > MOST_STEPS_WITHOUT_JUMPS;
}

static inline void begin_children(path_walk *w, const field *parent, child_walk *walk) {
    *walk = (child_walk){.framing = w->framing, .jumps = uses_jumps(w) ? &w->jumps : NULL};
    field_copy(&walk->parent, parent);
}

/* A name that matches ends as the step does, which rules most out at once. */
static inline bool step_matches(const field_syntax *syntax, const path_step *step, const child_field *child,
                                slice name, size_t index) {
    if (child->name.kind == FIELD_MISSING) {
        return step->index == index;
    }
    size_t length = step->name.length;
    if (name.length < length || step->is_attribute != child->is_attribute ||
        (length > 0 && name.data[name.length - 1] != step->name.data[length - 1])) {
        return false;
    }
    return syntax->matches != NULL ? syntax->matches(step->name, name) : slice_equal(step->name, name);
}

/* Sets *FIRST to the first node of the one bucket below PARENT that may hold steps for a child. */
static recut_status find_bucket(path_walk *w, const path_node *parent, field name, size_t index,
                                size_t *first, recut_error *err) {
    char digits[24];
    slice text = {(const uint8_t *)digits, 0};
    if (name.kind == FIELD_MISSING) {
        text.length = (size_t)snprintf(digits, sizeof digits, "%zu", index);
    } else {
        TRY(field_text(w->framing, name, &w->scratch, &text, err));
    }
    *first = path_tree_bucket(w->tree, parent, w->framing->syntax, text);
    return RECUT_OK;
}

/* Where the first child of a name counts: seeks what is wanted below NODE among the children of PARENT, and
 * stops as soon as all of it is settled. Each level passes over a child once, however many paths lead through
 * it. */
static recut_status find_firsts(path_walk *w, size_t node, const field *parent, recut_error *err) {
    const framing *f = w->framing;
    const field_syntax *syntax = f->syntax;
    const path_node *nodes = w->tree->nodes.items;
    node_matches *found = w->nodes.items;
    size_t unsettled = 0;
    uint64_t lengths = 0;
    for (size_t below = nodes[node].first_child; below != 0; below = nodes[below].next_sibling) {
        unsettled++;
        lengths |= length_bit(nodes[below].step.name);
    }
    const bool is_hashed = nodes[node].bucket_mask != 0;
    const size_t unhashed = w->tree->buckets.items[nodes[node].first_bucket];
    child_walk walk;
    begin_children(w, parent, &walk);
    walk.unwanted_lengths = syntax->matches == NULL ? ~lengths : 0;
    child_field child;
    for (size_t index = 0; unsettled > 0 && syntax->next_child(&walk, &child); index++) {
        size_t first = unhashed;
        TRY(is_hashed ? find_bucket(w, &nodes[node], child.name, index, &first, err) : RECUT_OK);
        for (size_t below = first; below != 0; below = nodes[below].next_in_bucket) {
            slice name = {child.name.raw.data, child.name.raw.length};
            if (child.name.is_encoded) {
                /* Each time, since a level below uses the same scratch. */
                slice decoded;
                TRY(field_decode(f, child.name, &w->scratch, &decoded, err));
                name = decoded;
            }
            if (found[below].count > 0 || !step_matches(syntax, &nodes[below].step, &child, name, index)) {
                continue;
            }
            field_copy(&found[below].first, &child.value);
            found[below].count = 1;
            unsettled--;
            TRY(nodes[below].first_child != 0 ? find_firsts(w, below, &child.value, err) : RECUT_OK);
        }
    }
    return RECUT_OK;
}

/* Adds the children of PARENT that have the name of a step below NODE to those pending. */
static recut_status gather_children(path_walk *w, const path_node *node, const field *parent,
                                    recut_error *err) {
    const field_syntax *syntax = w->framing->syntax;
    const path_node *nodes = w->tree->nodes.items;
    const size_t unhashed = w->tree->buckets.items[node->first_bucket];
    child_walk walk;
    begin_children(w, parent, &walk);
    walk.ends_with_attributes = true;
    for (size_t below = node->first_child; below != 0; below = nodes[below].next_sibling) {
        walk.ends_with_attributes &= nodes[below].step.is_attribute;
        w->nodes.items[below].passed = 0;
        w->nodes.items[below].has_very_name = false;
    }
    for (child_field child; syntax->next_child(&walk, &child);) {
        const slice name = {child.name.raw.data, child.name.raw.length};
        size_t below = node->bucket_mask != 0 ? path_tree_bucket(w->tree, node, syntax, name) : unhashed;
        for (; below != 0; below = nodes[below].next_in_bucket) {
            if (step_matches(syntax, &nodes[below].step, &child, name, 0)) {
                TRY(ARRAY_RESERVE(w->pending, 1, err));
                path_match *match = &w->pending.items[ARRAY_COUNT(w->pending)];
                w->pending.bytes.length += sizeof *match;
                match->node = below;
                field_copy(&match->value, &child.value);
                match->is_very_name = name.length == nodes[below].step.name.length;
                w->nodes.items[below].has_very_name |= match->is_very_name;
            }
        }
    }
    return walk.fault == NULL ? RECUT_OK : FAIL_AS(err, MALFORMED_RECORD, NULL, walk.fault);
}

/* Where names repeat, any child may be a second match, or have the very name that outranks those before it.
 */
static recut_status find_all(path_walk *w, const path_node *node, const field *parent, recut_error *err) {
    const size_t first = ARRAY_COUNT(w->pending);
    TRY(gather_children(w, node, parent, err));
    for (size_t i = first; i < ARRAY_COUNT(w->pending); i++) {
        const path_match *match = &w->pending.items[i]; /* until the level below adds its own */
        const path_node *below = &w->tree->nodes.items[match->node];
        node_matches *found = &w->nodes.items[match->node];
        bool is_chosen = match->is_very_name || !found->has_very_name;
        if (is_chosen && below->step.test_name.length > 0) {
            TRY(step_passes_test(w->framing, &below->step, match->value, &w->scratch, &is_chosen, err));
        }
        if (!is_chosen || (below->step.place != 0 && ++found->passed != below->step.place)) {
            continue;
        }
        if (found->count++ == 0) {
            field_copy(&found->first, &match->value);
        } else {
            TRY(ARRAY_APPEND(w->later, match, err));
        }
        TRY(below->first_child != 0 ? find_all(w, below, &match->value, err) : RECUT_OK);
    }
    w->pending.bytes.length = first * sizeof(path_match);
    return RECUT_OK;
}

recut_status path_walk_run(path_walk *w, field from, recut_error *err) {
    const path_node *root = w->tree->nodes.items;
    memset(w->nodes.items, 0, ARRAY_COUNT(w->tree->nodes) * sizeof(node_matches));
    field_copy(&w->nodes.items[0].first, &from);
    w->nodes.items[0].count = 1;
    TRY(uses_jumps(w) ? jump_table_begin(&w->jumps, from.raw, err) : RECUT_OK);
    if (!w->framing->syntax->names_repeat) {
        return find_firsts(w, 0, &from, err);
    }
    w->later.bytes.length = w->pending.bytes.length = 0;
    return root->first_child != 0 ? find_all(w, root, &from, err) : RECUT_OK;
}

recut_status path_walk_list(const path_walk *w, size_t node, buffer *fields, recut_error *err) {
    const node_matches *found = &w->nodes.items[node];
    TRY(buffer_append(fields, &found->first, found->count > 0 ? sizeof(field) : 0, err));
    for (size_t i = 0; found->count > 1 && i < ARRAY_COUNT(w->later); i++) {
        const path_match *match = &w->later.items[i];
        TRY(match->node == node ? buffer_append(fields, &match->value, sizeof(field), err) : RECUT_OK);
    }
    return RECUT_OK;
}

void path_walk_free(path_walk *w) {
    buffer_free(&w->nodes.bytes);
    buffer_free(&w->later.bytes);
    buffer_free(&w->pending.bytes);
    buffer_free(&w->jumps.spans.bytes);
    buffer_free(&w->scratch);
}
