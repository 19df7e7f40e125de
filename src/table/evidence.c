#include "table/evidence.h"

#include "base/diagnostic.h"
#include "table/evidence_covers.h"

/* Returns how many there were, at every level. */
static size_t drop_members(evidence *e) {
    size_t count = e->names.count;
    for (size_t i = 0; i < e->names.count; i++) {
        count += drop_members(&e->members.items[i]);
    }
    name_list_free(&e->names);
    buffer_free(&e->members.bytes);
    return count;
}

void evidence_tree_free(evidence_tree *tree) {
    drop_members(&tree->root);
    *tree = (evidence_tree){0};
}

void evidence_add_seen(evidence_tree *tree, evidence *e, unsigned seen) {
    tree->changed = true;
    e->seen |= seen;
    /* Strings and literals together are text. */
    unsigned kinds =
        (e->seen & (SEEN_MEMBERS | SEEN_ITEMS)) | ((e->seen & (SEEN_STRING | SEEN_LITERAL)) != 0);
    if ((kinds & (kinds - 1)) != 0 || evidence_is_irregular(e)) {
        e->seen |= SEEN_IRREGULAR;
        tree->size -= drop_members(e);
    }
}

recut_status evidence_add_member(evidence_tree *tree, evidence *e, slice name, recut_error *err) {
    if (e != &tree->root && e->names.count == MOST_KEYS) {
        if ((e->seen & SEEN_OBJECT) != 0) {
            return evidence_make_map(tree, e, err);
        }
        evidence_add_seen(tree, e, SEEN_IRREGULAR);
        return RECUT_OK;
    }
    if (tree->size == MOST_COLUMNS) {
        return FAIL_AS(err, TOO_MANY_COLUMNS, NULL, MOST_COLUMNS);
    }
    TRY(ARRAY_RESERVE(e->members, 1, err));
    TRY(name_list_add(&e->names, name, err));
    e->members.items[e->names.count - 1] = (evidence){.seen = e->seen & SEEN_GIVEN};
    e->members.bytes.length += sizeof(evidence);
    tree->size++;
    tree->added++;
    tree->changed = true;
    return RECUT_OK;
}

void evidence_add_scalar(evidence_tree *tree, evidence *e, const spelling *s, slice text) {
    tree->changed |= s != NULL ? scalar_evidence_add(&e->scalars, s, text, (e->seen & SEEN_GIVEN) != 0)
                               : scalar_evidence_add_literal(&e->scalars, text);
}

bool evidence_covers(const evidence *e, const spelling *s, const field *value) {
    if (field_is_null(*value) || evidence_is_irregular(e) || evidence_covers_at_a_glance(e, s, value)) {
        return true;
    }
    if (value->kind != FIELD_LITERAL && (value->kind != FIELD_TEXT || value->is_encoded)) {
        return value->kind == FIELD_STRING && evidence_covers_strings(e);
    }
    scalar_evidence tried = e->scalars;
    if (value->kind == FIELD_LITERAL) {
        return (e->seen & SEEN_LITERAL) != 0 && !scalar_evidence_add_literal(&tried, value->raw);
    }
    const slice text = without_white_space(value->raw);
    return text.length == 0 ||
           ((e->seen & SEEN_TEXT) != 0 && !scalar_evidence_add(&tried, s, text, (e->seen & SEEN_GIVEN) != 0));
}

static recut_status merge(evidence_tree *tree, evidence *e, const evidence *later, recut_error *err) {
    evidence_see(tree, e, later->seen & ~(unsigned)SEEN_MAP);
    scalar_evidence_merge(&e->scalars, &later->scalars);
    if (evidence_is_map(later) && (e->seen & (SEEN_MAP | SEEN_IRREGULAR)) == 0) {
        TRY(evidence_make_map(tree, e, err));
    }
    for (size_t i = 0; i < later->names.count && !evidence_is_irregular(e); i++) {
        size_t index = evidence_is_map(e) ? 0 : name_list_find(&e->names, name_at(&later->names, i), i);
        if (index == NAME_ABSENT) {
            TRY(evidence_add_member(tree, e, name_at(&later->names, i), err));
            index = e->names.count - 1;
        }
        TRY(evidence_is_irregular(e) ? RECUT_OK
                                     : merge(tree, &e->members.items[index], &later->members.items[i], err));
    }
    return RECUT_OK;
}

recut_status evidence_merge(evidence_tree *tree, const evidence_tree *later, recut_error *err) {
    return merge(tree, &tree->root, &later->root, err);
}

static size_t count_members(const evidence *e) {
    size_t count = e->names.count;
    for (size_t i = 0; i < e->names.count; i++) {
        count += count_members(&e->members.items[i]);
    }
    return count;
}

recut_status evidence_make_map(evidence_tree *tree, evidence *e, recut_error *err) {
    evidence before = *e;
    tree->size -= count_members(e);
    e->names = (name_list){0};
    e->members.bytes = (buffer){0};
    e->seen |= SEEN_MAP;
    recut_status status = evidence_add_member(tree, e, slice_of("value"), err);
    for (size_t i = 0; status == RECUT_OK && i < before.names.count; i++) {
        status = merge(tree, e->members.items, &before.members.items[i], err);
    }
    drop_members(&before);
    /* A map has its member. */
    evidence_see(tree, e, status == RECUT_OK ? 0 : SEEN_IRREGULAR);
    return status;
}
