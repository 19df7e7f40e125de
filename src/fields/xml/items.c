/* An item is a place in the file's own bytes, while names and attributes are judged in the record as text. So
 * where those differ, the two are walked in step. */
#include "fields/xml/items.h"

#include "base/diagnostic.h"
#include "framing/xml/markup.h"

typedef struct {
    const framing *framing;
    const path_step *first, *end; /* the end is after the last */
    item_list *found;
    recut_error *err;
} descent;

static bool next_element(child_walk *walk, child_field *child) {
    bool has_next = false;
    while ((has_next = children_next(walk, child)) && child->is_attribute) {
    }
    return has_next;
}

static recut_status descend(const descent *d, const path_step *step, field stored, field text);

/* PASSED counts the children that the step's name and test have chosen. */
static recut_status take_match(const descent *d, const path_step *step, field stored, field text,
                               uint32_t *passed) {
    bool passes = true;
    TRY(step->test_name.length > 0
            ? step_passes_test(d->framing, step, text, &d->found->scratch, &passes, d->err)
            : RECUT_OK);
    d->found->reach.matched = max_size(d->found->reach.matched, (size_t)(step + 1 - d->first));
    return passes && (step->place == 0 || ++*passed == step->place) ? descend(d, step + 1, stored, text)
                                                                    : RECUT_OK;
}

/* As for keys, a child of the very name outranks those that add a prefix to it. */
static recut_status take_children(const descent *d, const path_step *step, field stored, field text) {
    const bool is_as_stored = stored.raw.data == text.raw.data;
    const size_t spans_before = d->found->spans.bytes.length;
    const size_t holders_before = d->found->holders.bytes.length;
    child_walk walk = children_of(d->framing, text);
    child_walk in_step = children_of(d->framing, stored);
    child_field child;
    child_field twin;
    bool has_very_name = false;
    for (uint32_t passed = 0; next_element(&walk, &child);) {
        if (!is_as_stored && !next_element(&in_step, &twin)) {
            return FAIL_AS(d->err, ENTITY_AMONG_ITEMS, NULL);
        }
        const bool is_very_name = child.name.raw.length == step->name.length;
        if ((has_very_name && !is_very_name) || !xml_name_matches(step->name, child.name.raw)) {
            continue;
        }
        if (is_very_name && !has_very_name) {
            d->found->spans.bytes.length = spans_before;
            d->found->holders.bytes.length = holders_before;
            passed = 0;
            has_very_name = true;
        }
        TRY(take_match(d, step, is_as_stored ? child.value : twin.value, child.value, &passed));
    }
    return walk.fault == NULL ? RECUT_OK : FAIL_AS(d->err, MALFORMED_RECORD, NULL, walk.fault);
}

static recut_status descend(const descent *d, const path_step *step, field stored, field text) {
    const uint8_t *end = stored.raw.data + stored.raw.length;
    if (step == d->end) {
        return items_add(d->found, stored.raw.data, end, d->err);
    }
    TRY(items_open_holder(d->found, HOLDER_PARENT, stored.raw.data, d->err));
    TRY(take_children(d, step, stored, text));
    items_close_holder(d->found, end);
    return RECUT_OK;
}

recut_status xml_find_items(const framing *f, const field_path *path, field root, field as_text,
                            item_list *found, recut_error *err) {
    const size_t steps = ARRAY_COUNT(path->steps);
    const descent d = {f, path->steps.items, steps > 0 ? path->steps.items + steps : path->steps.items, found,
                       err};
    return descend(&d, d.first, root, as_text);
}
