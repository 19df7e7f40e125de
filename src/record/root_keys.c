#include "record/root_keys.h"

#include "fields/items.h"
#include "framing/document_root.h"

#include <assert.h>

static recut_status walk_from(root_keys *r, const key_list *list, const framing *f, field root,
                              recut_error *err) {
    r->root = NULL;
    while (ARRAY_COUNT(r->rooms) < ARRAY_COUNT(list->keys)) {
        TRY(ARRAY_APPEND(r->rooms, &(match_room){0}, err));
    }
    TRY(ARRAY_RESERVE(r->values, ARRAY_COUNT(list->keys), err));
    TRY(path_walk_begin(&r->walk, &list->root_paths, f, err));
    TRY(root.kind != FIELD_MISSING ? path_walk_run(&r->walk, root, err) : RECUT_OK);
    for (size_t i = 0; i < ARRAY_COUNT(list->keys); i++) {
        const record_key *key = &list->keys.items[i];
        if (key->kind != KEY_ROOT || root.kind == FIELD_MISSING) {
            r->values.items[i] = (field){0};
        } else if (key->is_list || f->syntax->names_repeat) {
            TRY(matches_to_field(list, key, &r->walk, &r->rooms.items[i], &r->values.items[i], err));
        } else {
            r->values.items[i] = r->walk.nodes.items[key->number].first;
        }
    }
    return RECUT_OK;
}

/* The outline of the file's document, or else the record that an item came from. */
static slice document_of(root_keys *r, const batch *b, slice record, uint64_t *offset) {
    const document_root *root = b->input->framing.root;
    assert(root != NULL);
    if (!root->is_record) {
        *offset = 0;
        return buffer_slice(&root->outline);
    }
    if (b->items != NULL) {
        const item_holder *inner =
            items_holder_at(b->items, (size_t)(record.data - b->bytes), &r->holder_hint);
        const span whole = items_nearest(b->items, inner, HOLDER_RECORD)->bytes;
        record = (slice){b->bytes + whole.begin, whole.end - whole.begin};
    }
    *offset = b->start.offset + (size_t)(record.data - b->bytes);
    return record;
}

static recut_status walk_document(root_keys *r, const key_list *list, const batch *b, slice record,
                                  recut_error *err) {
    const framing *f = &b->input->framing;
    uint64_t offset = 0;
    const slice document = document_of(r, b, record, &offset);
    if (r->root != NULL && r->root == document.data && r->offset == offset) {
        return RECUT_OK;
    }
    slice text = document;
    field root = {0};
    r->root = NULL;
    if (text.length > 0) {
        TRY(record_as_text(f, &r->decoder, &text, err));
        TRY(record_expand(f, &r->decoder, &text, err));
        root = (f->syntax->is_of_members ? &syntax_json : f->syntax)->root(text);
    }
    TRY(walk_from(r, list, f, root, err));
    r->root = document.data;
    r->offset = offset;
    return RECUT_OK;
}

static void give_values(const root_keys *r, const key_list *list, field *found) {
    for (size_t i = 0; i < ARRAY_COUNT(list->keys); i++) {
        if (list->keys.items[i].kind == KEY_ROOT) {
            field_copy(&found[i], &r->values.items[i]);
        }
    }
}

static bool may_hold_dollar_name(slice record) {
    const uint8_t *end = record.data + record.length;
    const uint8_t *at = memchr(record.data, '$', record.length);
    while (at != NULL && at + 1 < end && at[1] != '"' && at[1] != '/' && at[1] != '\\') {
        at = memchr(at + 1, '$', (size_t)(end - at - 1));
    }
    return at != NULL;
}

/* A member may be called $, as in JSON that was made from XML, or as a whole key is. */
static recut_status prefer_exact_members(root_keys *r, const key_list *list, const framing *f, slice record,
                                         field *found, recut_error *err) {
    child_walk walk = children_of(f, f->syntax->root(record));
    bool has_dollar = false;
    for (child_field child; children_next(&walk, &child);) {
        slice name;
        TRY(field_text(f, child.name, &r->scratch, &name, err));
        if (!has_dollar && slice_equal(name, slice_of("$"))) {
            has_dollar = true;
            TRY(walk_from(r, list, f, child.value, err));
            give_values(r, list, found);
        }
        for (size_t i = 0; i < ARRAY_COUNT(list->keys); i++) {
            const record_key *key = &list->keys.items[i];
            found[i] =
                key->kind == KEY_ROOT && slice_equal(name, slice_of(key->text)) ? child.value : found[i];
        }
    }
    return RECUT_OK;
}

recut_status root_keys_find(root_keys *r, const key_list *list, const batch *b, slice record, field *found,
                            recut_error *err) {
    const framing *f = &b->input->framing;
    TRY(walk_document(r, list, b, record, err));
    give_values(r, list, found);
    return f->syntax->has_typed_values && may_hold_dollar_name(record)
               ? prefer_exact_members(r, list, f, record, found, err)
               : RECUT_OK;
}

void root_keys_free(root_keys *r) {
    for (size_t i = 0; i < ARRAY_COUNT(r->rooms); i++) {
        buffer_free(&r->rooms.items[i].fields);
        buffer_free(&r->rooms.items[i].text);
    }
    buffer_free(&r->rooms.bytes);
    buffer_free(&r->values.bytes);
    buffer_free(&r->scratch);
    path_walk_free(&r->walk);
    record_decoder_free(&r->decoder);
}
