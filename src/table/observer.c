#include "table/observer.h"

#include <stdio.h>

/* *INDEX is where to look first. It is of no use if PARENT has become irregular. */
static inline recut_status find_member(observer *o, evidence *parent, slice name, size_t *index,
                                       recut_error *err) {
    if ((*index = name_list_find(&parent->names, name, *index)) != NAME_ABSENT) {
        return RECUT_OK;
    }
    bool is_column = parent == &o->tree.root;
    if (!is_valid_name(name)) {
        evidence_see(&o->tree, parent, is_column ? 0 : SEEN_IRREGULAR);
        return is_column ? RECUT_BAD_RECORD : RECUT_OK;
    }
    *index = parent->names.count;
    TRY(evidence_add_member(&o->tree, parent, name, err));
    /* The values of a column whose type is given need no look. */
    if (is_column && (parent->seen & SEEN_ITEMS) == 0 &&
        name_list_search(&o->config->given.names, name) != NAME_ABSENT) {
        evidence_see(&o->tree, &parent->members.items[*index], SEEN_IRREGULAR);
    }
    return RECUT_OK;
}

static inline recut_status observe_text(observer *o, evidence *e, field value, recut_error *err) {
    if (e->excluded == AS_ANYTHING || evidence_is_irregular(e)) {
        return RECUT_OK;
    }
    slice text;
    TRY(decoded_text(&o->decoder, value, &text, err));
    text = without_white_space(text);
    if (text.length > 0) {
        evidence_see(&o->tree, e, SEEN_TEXT);
        evidence_add_scalar(&o->tree, e, &o->config->spelling, text);
    }
    return RECUT_OK;
}

static recut_status observe_members(observer *o, evidence *e, field parent, size_t depth, recut_error *err);
static recut_status observe_items(observer *o, evidence *e, field array, size_t depth, recut_error *err);

static inline recut_status observe(observer *o, evidence *e, field value, size_t depth, recut_error *err) {
    if (value.kind == FIELD_JSON_STRING) {
        evidence_see(&o->tree, e, SEEN_JSON_STRING);
        return RECUT_OK;
    }
    if (evidence_is_irregular(e) || field_is_null(value)) {
        return RECUT_OK;
    }
    if (value.kind == FIELD_TEXT) {
        return observe_text(o, e, value, err);
    }
    if (value.kind == FIELD_XML_ELEMENT) {
        bool is_text = o->config->origin == COLUMNS_OF_KEYS || element_is_leaf(o->decoder.framing, &value);
        return is_text ? observe_text(o, e, value, err) : observe_members(o, e, value, depth, err);
    }
    if (is_json_object(value) || is_json_array(value)) {
        return (is_json_object(value) ? observe_members : observe_items)(o, e, value, depth, err);
    }
    evidence_see(&o->tree, e, SEEN_JSON_SCALAR);
    evidence_add_scalar(&o->tree, e, NULL, value.raw);
    return RECUT_OK;
}

static recut_status observe_items(observer *o, evidence *e, field array, size_t depth, recut_error *err) {
    evidence_see(&o->tree, e, SEEN_ITEMS | (depth > MOST_LEVELS ? SEEN_IRREGULAR : 0));
    if (!evidence_is_irregular(e) && e->names.count == 0) {
        TRY(evidence_add_member(&o->tree, e, slice_of("item"), err));
    }
    child_walk walk = children_of(o->decoder.framing, array);
    child_field item;
    while (!evidence_is_irregular(e) && !evidence_is_irregular(e->members.items) &&
           children_next(&walk, &item)) {
        TRY(observe(o, e->members.items, item.value, depth + 1, err));
    }
    return RECUT_OK;
}

static recut_status observe_members(observer *o, evidence *e, field parent, size_t depth, recut_error *err) {
    evidence_see(&o->tree, e, SEEN_MEMBERS | (depth > MOST_LEVELS ? SEEN_IRREGULAR : 0));
    const uint64_t visit = ++o->visits;
    member_walk w;
    members_begin(&w, o->decoder.framing, parent);
    for (size_t index = 0; !evidence_is_irregular(e); index++) {
        recut_status status = members_next(&w, &o->decoder, err);
        if (status != RECUT_OK) {
            return status == RECUT_END ? RECUT_OK : status;
        }
        TRY(find_member(o, e, w.name, &index, err));
        if (evidence_is_irregular(e)) {
            break;
        }
        evidence *member = &e->members.items[index];
        if (member->visit == visit && w.child.value.kind == FIELD_XML_ELEMENT) {
            evidence_see(&o->tree, member, SEEN_REPEATED);
        } else if (member->visit == visit) {
            evidence_see(&o->tree, e, depth > 0 ? SEEN_IRREGULAR : 0);
            return depth > 0 ? RECUT_OK : RECUT_BAD_RECORD;
        }
        member->visit = visit;
        TRY(member_is_own_text(&w) ? observe_text(o, member, w.child.value, err)
                                   : observe(o, member, w.child.value, depth + 1, err));
    }
    return RECUT_OK;
}

static recut_status add_place(observer *o, slice name, recut_error *err) {
    size_t index = ARRAY_COUNT(o->places);
    TRY(find_member(o, &o->tree.root, name, &index, err));
    return ARRAY_APPEND(o->places, &index, err);
}

static recut_status add_places(observer *o, const name_list *names, recut_error *err) {
    for (size_t i = 0; i < names->count; i++) {
        TRY(add_place(o, name_at(names, i), err));
    }
    return RECUT_OK;
}

/* Without a header, columns have the numbers that keys know them by. */
static recut_status add_numbered_places(observer *o, size_t count, recut_error *err) {
    while (ARRAY_COUNT(o->places) < count) {
        char name[24];
        snprintf(name, sizeof name, "%zu", ARRAY_COUNT(o->places) + 1);
        TRY(add_place(o, slice_of(name), err));
    }
    return RECUT_OK;
}

recut_status observer_add_head(observer *o, const input *in, recut_error *err) {
    o->ordinal = 0;
    o->places.bytes.length = 0;
    if (o->config->origin == COLUMNS_OF_KEYS) {
        return add_places(o, o->key_names, err);
    }
    if (o->config->origin != COLUMNS_OF_ROWS || !in->has_header) {
        return add_numbered_places(o, o->config->origin == COLUMNS_OF_ROWS ? in->columns : 0, err);
    }
    name_list names = {0};
    recut_status status = table_field_names(o->config, in, &names, err);
    status = status == RECUT_OK ? add_places(o, &names, err) : status;
    name_list_free(&names);
    return status;
}

recut_status observer_begin(observer *o, const input *in, recut_error *err) {
    o->input = in;
    o->decoder.framing = &in->framing;
    buffer_recycle(&o->decoder.text);
    if (o->ordinal != in->ordinal + 1) {
        TRY(observer_add_head(o, in, err));
        o->ordinal = in->ordinal + 1;
    }
    return row_splitter_begin(&o->row, o->config, in, err);
}

static recut_status observe_row(observer *o, slice record, recut_error *err) {
    TRY(row_split(&o->row, o->config, o->input, record, err));
    TRY(add_numbered_places(o, o->row.count, err));
    evidence *columns = o->tree.root.members.items;
    for (size_t i = 0; i < o->row.count; i++) {
        TRY(observe(o, &columns[o->places.items[i]], o->row.fields[i], 1, err));
    }
    return RECUT_OK;
}

bool types_name_members(const table_config *config) {
    const name_list *names = &config->given.names;
    size_t others = name_list_search(names, slice_of(RECORD_COLUMN_NAME)) != NAME_ABSENT;
    for (size_t i = 0; i < config->form.with_count; i++) {
        others += name_list_search(names, slice_of(with_names[config->form.with[i]])) != NAME_ABSENT;
    }
    return names->count > others;
}

static recut_status observe_tree(observer *o, slice record, recut_error *err) {
    const framing_type *type = o->config->framing->type;
    field root = type->tree->root(record);
    if (!type->records_are_json || is_json_object(root)) {
        return observe_members(o, &o->tree.root, root, 0, err);
    }
    return types_name_members(o->config) ? RECUT_OK : observe(o, &o->tree.root, root, 0, err);
}

recut_status observe_record(observer *o, slice record, recut_error *err) {
    recut_status status =
        (o->config->origin == COLUMNS_OF_MEMBERS ? observe_tree : observe_row)(o, record, err);
    return status == RECUT_BAD_RECORD ? RECUT_OK : status;
}

void observer_reset(observer *o) {
    evidence_tree_free(&o->tree);
    buffer_free(&o->places.bytes);
    row_splitter_free(&o->row);
    field_decoder_free(&o->decoder);
    *o = (observer){.config = o->config, .key_names = o->key_names};
}
