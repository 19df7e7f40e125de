#include "record/path_tree.h"

#include "base/platform/libc.h"

#include <xxhash.h>

static bool is_same_step(const path_step *a, const path_step *b) {
    return a->is_attribute == b->is_attribute && a->index == b->index && a->place == b->place &&
           slice_equal(a->name, b->name) && slice_equal(a->test_name, b->test_name) &&
           slice_equal(a->test_value, b->test_value);
}

recut_status path_tree_add(path_tree *tree, const field_path *path, size_t *last, recut_error *err) {
    TRY(ARRAY_COUNT(tree->nodes) == 0 ? ARRAY_APPEND(tree->nodes, &(path_node){0}, err) : RECUT_OK);
    *last = 0;
    tree->depth = max_size(tree->depth, ARRAY_COUNT(path->steps));
    for (size_t i = 0; i < ARRAY_COUNT(path->steps); i++) {
        const path_node *nodes = tree->nodes.items;
        path_node fresh = {
            .step = path->steps.items[i], .parent = *last, .next_sibling = nodes[*last].first_child};
        size_t node = fresh.next_sibling;
        while (node != 0 && !is_same_step(&nodes[node].step, &fresh.step)) {
            node = nodes[node].next_sibling;
        }
        if (node == 0) {
            node = ARRAY_COUNT(tree->nodes);
            TRY(ARRAY_APPEND(tree->nodes, &fresh, err));
            tree->nodes.items[*last].first_child = node;
        }
        *last = node;
    }
    return RECUT_OK;
}

static size_t bucket_of(const path_node *parent, const field_syntax *syntax, slice name) {
    const uint8_t *colon =
        syntax->matches != NULL && name.length > 0 ? memrchr(name.data, ':', name.length) : NULL;
    size_t prefix = colon != NULL ? (size_t)(colon + 1 - name.data) : 0;
    return parent->first_bucket +
           (XXH3_64bits(name.data + prefix, name.length - prefix) & parent->bucket_mask);
}

static recut_status hash_children(path_tree *tree, path_node *parent, const field_syntax *syntax,
                                  recut_error *err) {
    enum { MOST_UNHASHED = 12 };
    path_node *nodes = tree->nodes.items;
    size_t children = 0;
    for (size_t node = parent->first_child; node != 0; node = nodes[node].next_sibling) {
        children++;
    }
    size_t count = 1;
    while (children > MOST_UNHASHED && count < 2 * children) {
        count *= 2;
    }
    parent->first_bucket = ARRAY_COUNT(tree->buckets);
    parent->bucket_mask = count - 1;
    for (size_t i = 0; i < count; i++) {
        TRY(ARRAY_APPEND(tree->buckets, &(size_t){0}, err));
    }
    for (size_t node = parent->first_child; node != 0; node = nodes[node].next_sibling) {
        size_t *bucket = &tree->buckets.items[bucket_of(parent, syntax, nodes[node].step.name)];
        nodes[node].next_in_bucket = *bucket;
        *bucket = node;
    }
    return RECUT_OK;
}

recut_status path_tree_finish(path_tree *tree, const field_syntax *syntax, recut_error *err) {
    for (size_t i = 0; i < ARRAY_COUNT(tree->nodes); i++) {
        TRY(hash_children(tree, &tree->nodes.items[i], syntax, err));
    }
    return RECUT_OK;
}

size_t path_tree_bucket(const path_tree *tree, const path_node *parent, const field_syntax *syntax,
                        slice name) {
    return tree->buckets.items[bucket_of(parent, syntax, name)];
}

void path_tree_free(path_tree *tree) {
    buffer_free(&tree->nodes.bytes);
    buffer_free(&tree->buckets.bytes);
}
