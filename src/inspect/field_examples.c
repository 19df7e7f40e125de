/* The first values of each field. What cannot be decoded is shown as it is written. */
#include "inspect/field_tree.h"

#include "fields/columns.h"
#include "record/record_text.h"

enum { LONGEST_EXAMPLE = 200 };

typedef struct {
    field_tree *tree;
    field_decoder decoder;
    bool taken[MOST_FIELDS]; /* from this record */
} example_walk;

static recut_status add_example(example_walk *w, size_t index, field value, recut_error *err) {
    buffer *examples = w->tree->result->fields.items[index].examples;
    size_t count = 0;
    while (count < RECORDS_SHOWN && examples[count].data != NULL) {
        count++;
    }
    if (count == RECORDS_SHOWN || w->taken[index]) {
        return RECUT_OK;
    }
    w->taken[index] = true;
    slice text = value.raw;
    recut_status status = value.kind == FIELD_NULL ? RECUT_OK : decoded_text(&w->decoder, value, &text, err);
    TRY(status == RECUT_BAD_RECORD ? RECUT_OK : status);
    return append_masked(&examples[count], status == RECUT_OK ? text : value.raw, MASK_BYTES, LONGEST_EXAMPLE,
                         NULL, err);
}

static recut_status take_value(example_walk *w, size_t index, const data_type *type, field value,
                               recut_error *err);

/* NAMES are those of the members, as records have them. */
static recut_status take_members(example_walk *w, member_listing members, const name_list *names,
                                 field parent, recut_error *err) {
    const data_type *types = members.type->children.items + (type_child_count(members.type) - names->count);
    member_walk walk;
    members_begin(&walk, w->decoder.framing, &parent);
    recut_status status = RECUT_OK;
    while ((status = members_next(&walk, &w->decoder, err)) == RECUT_OK) {
        const size_t member = name_list_search(names, walk.name);
        const size_t index =
            member != NAME_ABSENT ? w->tree->places.items[members.first_place + member] : NO_FIELD;
        if (index != NO_FIELD) {
            TRY(add_example(w, index, walk.child.value, err));
            TRY(take_value(w, index, &types[member], walk.child.value, err));
        }
    }
    return status == RECUT_END || status == RECUT_BAD_RECORD ? RECUT_OK : status;
}

/* An element that repeats is one item of its list. */
static recut_status take_value(example_walk *w, size_t index, const data_type *type, field value,
                               recut_error *err) {
    const member_listing members = w->tree->of_fields.items[index];
    uint64_t *items = &w->tree->result->fields.items[index].items;
    if (type_of_items(type) == NULL) {
        return type == members.type ? take_members(w, members, &type->names, value, err) : RECUT_OK;
    }
    if (value.kind == FIELD_ELEMENT) {
        ++*items;
        return take_value(w, index, type_of_items(type), value, err);
    }
    child_walk walk = children_of(w->decoder.framing, value);
    for (child_field child; children_next(&walk, &child); ++*items) {
        TRY(take_value(w, index, type_of_items(type), child.value, err));
    }
    return RECUT_OK;
}

static recut_status take_places(example_walk *w, field array, recut_error *err) {
    child_walk walk = children_of(w->decoder.framing, array);
    child_field child;
    for (size_t place = 0; place < MOST_FIELDS && children_next(&walk, &child); place++) {
        TRY(place == ARRAY_COUNT(w->tree->of_fields) ? field_tree_add_place(w->tree, err) : RECUT_OK);
        TRY(add_example(w, place, child.value, err));
    }
    return RECUT_OK;
}

static recut_status take_root(example_walk *w, field root, recut_error *err) {
    const field_tree *t = w->tree;
    const data_type *columns = &t->schema->columns;
    if (field_tree_lists_places(t)) {
        return take_places(w, root, err);
    }
    if (!t->schema->is_whole_record) {
        return take_members(w, t->of_record, &t->schema->fields, root, err);
    }
    if (ARRAY_COUNT(t->of_fields) == 0) {
        return RECUT_OK;
    }
    TRY(add_example(w, 0, root, err));
    return take_value(w, 0, &columns->children.items[type_child_count(columns) - 1], root, err);
}

static recut_status take_tree(example_walk *w, slice record, recut_error *err) {
    const framing *f = w->decoder.framing;
    record_decoder decoder = {0};
    field root = f->syntax->root(record);
    recut_status status = record_as_text(f, &decoder, &record, err);
    status = status == RECUT_OK ? record_root(f, &decoder, record, &root, err) : status;
    status = status == RECUT_NO_MEMORY ? status : take_root(w, root, err);
    record_decoder_free(&decoder);
    return status;
}

static recut_status take_row(example_walk *w, slice record, recut_error *err) {
    field_list columns = {0};
    recut_status status = columns_of_record(w->decoder.framing, record, &columns, err);
    for (size_t i = 0;
         status == RECUT_OK && i < min_size(ARRAY_COUNT(columns), ARRAY_COUNT(w->tree->of_fields)); i++) {
        status = add_example(w, i, columns.items[i], err);
    }
    buffer_free(&columns.bytes);
    return status;
}

recut_status field_tree_take_examples(field_tree *t, slice record, recut_error *err) {
    example_walk w = {.tree = t, .decoder.framing = t->framing};
    recut_status status = (framing_has_children(t->framing) ? take_tree : take_row)(&w, record, err);
    field_decoder_free(&w.decoder);
    return status;
}
