#include "table/observer.h"

#include "base/diagnostic.h"
#include "table/cells_kernel.h"
#include "table/evidence_covers.h"
#include "table/observer_blocks.h"
#include "table/repeated_keys.h"

#include <stdio.h>

/* A column that needs no look is marked irregular. */
static unsigned known_of_column(const observer *o, slice name) {
    const table_config *config = o->config;
    const bool has_typed_values = config->framing->syntax->has_typed_values;
    const size_t given = name_list_search(&config->given.names, name);
    if (given == NAME_ABSENT) {
        return config->needs_only_shapes && has_typed_values ? SEEN_IRREGULAR : 0;
    }
    return !has_typed_values && type_lacks_spelling(&config->given.children.items[given]) ? SEEN_GIVEN
                                                                                          : SEEN_IRREGULAR;
}

/* *INDEX is where to look first. It is of no use if PARENT has become irregular or a map. */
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
    if (is_column) {
        evidence_see(&o->tree, &parent->members.items[*index], known_of_column(o, name));
    }
    return RECUT_OK;
}

static recut_status observe_text(observer *o, evidence *e, const field *value, recut_error *err) {
    if (evidence_covers_any_text(e)) {
        return RECUT_OK;
    }
    slice text;
    /* A fault must not end the walk: whether it is even met depends on what was seen before. */
    recut_status status = decoded_text(&o->decoder, *value, &text, err);
    TRY(status == RECUT_BAD_RECORD ? RECUT_OK : status);
    text = status == RECUT_OK ? without_white_space(text) : (slice){0};
    if (text.length > 0) {
        evidence_see(&o->tree, e, SEEN_TEXT);
        evidence_add_scalar(&o->tree, e, &o->config->spelling, text);
    }
    return RECUT_OK;
}

static recut_status observe_members(observer *o, evidence *e, const field *parent, size_t depth,
                                    recut_error *err);
static recut_status observe_items(observer *o, evidence *e, const field *array, size_t depth,
                                  recut_error *err);

static recut_status observe_any(observer *o, evidence *e, const field *value, size_t depth,
                                recut_error *err) {
    if (value->kind == FIELD_OBJECT || value->kind == FIELD_ARRAY) {
        return (value->kind == FIELD_OBJECT ? observe_members : observe_items)(o, e, value, depth, err);
    }
    if (value->kind == FIELD_MATCHES) {
        evidence_see(&o->tree, e, SEEN_REPEATED);
        for (size_t i = 0; i < field_match_count(*value); i++) {
            TRY(observe_any(o, e, field_match(*value, i), depth, err));
        }
        return RECUT_OK;
    }
    field text = *value;
    if (evidence_is_irregular(e) || field_is_null(text)) {
        return RECUT_OK;
    }
    if (value->kind == FIELD_LITERAL) {
        evidence_see(&o->tree, e, SEEN_LITERAL);
        evidence_add_scalar(&o->tree, e, NULL, value->raw);
        return RECUT_OK;
    }
    bool is_text = value->kind == FIELD_TEXT || o->config->origin == COLUMNS_OF_KEYS ||
                   element_is_leaf(o->decoder.framing, &text);
    return is_text ? observe_text(o, e, &text, err) : observe_members(o, e, value, depth, err);
}

ALWAYS_INLINE recut_status observe(observer *o, evidence *e, const field *value, size_t depth,
                                   recut_error *err) {
    if (value->kind == FIELD_STRING) {
        evidence_see(&o->tree, e, SEEN_STRING);
        return RECUT_OK;
    }
    return evidence_covers_at_a_glance(e, &o->config->spelling, value) ? RECUT_OK
                                                                       : observe_any(o, e, value, depth, err);
}

recut_status observe_fields(observer *o, evidence *e, const field *values, size_t count, size_t depth,
                            recut_error *err) {
    for (size_t i = 0; i < count; i++) {
        TRY(values[i].kind > FIELD_NULL ? observe(o, e, &values[i], depth, err) : RECUT_OK);
    }
    return RECUT_OK;
}

static recut_status observe_items(observer *o, evidence *e, const field *array, size_t depth,
                                  recut_error *err) {
    evidence_see(&o->tree, e, SEEN_ITEMS | (depth > MOST_LEVELS ? SEEN_IRREGULAR : 0));
    if (!evidence_is_irregular(e) && e->names.count == 0) {
        TRY(evidence_add_member(&o->tree, e, slice_of("item"), err));
    }
    member_walk w;
    members_begin(&w, o->decoder.framing, array);
    while (!evidence_is_irregular(e) && !evidence_is_irregular(e->members.items) &&
           children_next(&w.walk, &w.child)) {
        TRY(observe(o, e->members.items, &w.child.value, depth + 1, err));
    }
    return RECUT_OK;
}

/* Sets *INDEX, which is where to look first. RECUT_END if there is no more to learn from the walk. */
ALWAYS_INLINE recut_status next_member(observer *o, evidence *e, member_walk *w, size_t *index,
                                       recut_error *err) {
    if (*index < e->names.count && members_next_with(w, &e->members.items[*index].prefix)) {
        return RECUT_OK;
    }
    TRY(members_next(w, &o->decoder, err));
    TRY(find_member(o, e, w->name, index, err));
    if (evidence_is_irregular(e) || evidence_is_map(e)) {
        return RECUT_END;
    }
    members_learn(w, &e->members.items[*index].prefix);
    return RECUT_OK;
}

static recut_status observe_entries(observer *o, evidence *map, const field *object, size_t depth,
                                    recut_error *err) {
    bool are_sound = false;
    TRY(object_has_sound_keys(&o->decoder, object, &are_sound, err));
    evidence_see(&o->tree, map, are_sound ? 0 : SEEN_IRREGULAR);
    member_walk w;
    members_begin(&w, o->decoder.framing, object);
    while (!evidence_is_irregular(map) && children_next(&w.walk, &w.child)) {
        TRY(observe(o, map->members.items, &w.child.value, depth + 1, err));
    }
    return RECUT_OK;
}

/* A fault ends only this walk: whether it is even made depends on what was seen before. */
static recut_status observe_members(observer *o, evidence *e, const field *parent, size_t depth,
                                    recut_error *err) {
    evidence_see(&o->tree, e,
                 SEEN_MEMBERS | (parent->kind == FIELD_OBJECT ? SEEN_OBJECT : 0) |
                     (depth > MOST_LEVELS ? SEEN_IRREGULAR : 0));
    const uint64_t visit = ++o->visits;
    member_walk w;
    members_begin(&w, o->decoder.framing, parent);
    const field *value = &w.child.value;
    for (size_t index = 0; (e->seen & (SEEN_IRREGULAR | SEEN_MAP)) == 0; index++) {
        recut_status status = next_member(o, e, &w, &index, err);
        if (status == RECUT_END && evidence_is_map(e)) {
            break;
        }
        if (status != RECUT_OK) {
            return status == RECUT_END || status == RECUT_BAD_RECORD ? RECUT_OK : status;
        }
        evidence *member = &e->members.items[index];
        if (member->visit == visit && member_may_repeat(&w)) {
            evidence_see(&o->tree, member, SEEN_REPEATED);
        } else if (member->visit == visit) {
            evidence_see(&o->tree, e, depth > 0 ? SEEN_IRREGULAR : 0);
            break;
        }
        member->visit = visit;
        TRY(member_is_own_text(&w) ? observe_text(o, member, value, err)
                                   : observe(o, member, value, depth + 1, err));
    }
    return evidence_is_map(e) ? observe_entries(o, e, parent, depth, err) : RECUT_OK;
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
    const slice sep = without_white_space(in->framing.dialect.sep);
    evidence_see(&o->tree, &o->tree.root,
                 slice_equal(sep, slice_of(";"))   ? SEEN_SEMICOLONS
                 : slice_equal(sep, slice_of(",")) ? SEEN_COMMAS
                                                   : 0);
    if (o->config->origin == COLUMNS_OF_KEYS) {
        return add_places(o, o->key_names, err);
    }
    if (o->config->origin == COLUMNS_OF_ROWS && in->columns > MOST_COLUMNS) {
        return FAIL_AS(err, TOO_MANY_COLUMNS, NULL, MOST_COLUMNS);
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

static recut_status begin_batch(observer *o, const input *in, recut_error *err) {
    o->input = in;
    o->decoder.framing = &in->framing;
    buffer_recycle(&o->decoder.text);
    if (o->ordinal != in->ordinal + 1) {
        TRY(observer_add_head(o, in, err));
        o->ordinal = in->ordinal + 1;
    }
    return row_splitter_begin(&o->row, o->config, in, err);
}

static recut_status observe_row(observer *o, const batch *b, slice record, recut_error *err) {
    TRY(row_split(&o->row, o->config, b, record, MOST_COLUMNS, err));
    TRY(o->row.count > ARRAY_COUNT(o->places) ? add_numbered_places(o, o->row.count, err) : RECUT_OK);
    evidence *columns = o->tree.root.members.items;
    for (size_t i = 0; i < o->row.count; i++) {
        TRY(observe(o, &columns[o->places.items[i]], &o->row.fields[i], 1, err));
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
    const field_syntax *syntax = o->config->framing->syntax;
    TRY(record_as_text(&o->input->framing, &o->row.keys.decoder, &record, err));
    field root;
    TRY(record_root(&o->input->framing, &o->row.keys.decoder, record, &root, err));
    if (o->config->given.names.count == 1 && o->config->given.children.items->kind == TYPE_MAP &&
        !types_name_members(o->config)) {
        return RECUT_OK; /* the record is that map, however many keys it has */
    }
    if (!syntax->has_typed_values || root.kind == FIELD_OBJECT) {
        return observe_members(o, &o->tree.root, &root, 0, err);
    }
    return types_name_members(o->config) ? RECUT_OK : observe(o, &o->tree.root, &root, 0, err);
}

static recut_status observe_block(observer *o, recut_error *err) {
    const cell_block *cells = &o->row.cells;
    skip_known_cells_kernel *const skip = skip_known_cells[o->input->framing.isa];
    for (size_t i = 0; i < cells->width; i++) {
        evidence *e = &o->tree.root.members.items[o->places.items[i]];
        for (size_t row = 0; (row = skip(e, &o->config->spelling, cells, i, row)) < cells->rows; row++) {
            const field value = cell_at(cells, row * cells->width + i);
            TRY(observe(o, e, &value, 1, err));
        }
    }
    return RECUT_OK;
}

/* Observes a block of up to COUNT records and sets *ROWS, or else only the first. */
static recut_status observe_some(observer *o, const batch *b, size_t from, size_t count, size_t *rows,
                                 recut_error *err) {
    if (o->config->origin == COLUMNS_OF_MEMBERS) {
        TRY(observe_tree_block(o, b, from, count, rows, err));
        return *rows > 0 ? RECUT_OK : observe_tree(o, batch_record(b, from), err);
    }
    TRY(row_split_block(&o->row, o->config, b, from, count, ARRAY_COUNT(o->places), err));
    *rows = o->row.cells.rows;
    return *rows > 0 ? observe_block(o, err) : observe_row(o, b, batch_record(b, from), err);
}

recut_status observe_records(observer *o, const batch *b, size_t count, recut_error *err) {
    TRY(begin_batch(o, b->input, err));
    for (size_t i = 0; i < count;) {
        size_t rows = 0;
        recut_status status = observe_some(o, b, i, count - i, &rows, err);
        if (status != RECUT_OK && status != RECUT_BAD_RECORD) {
            return fail_at_record(b, i, err);
        }
        i = status == RECUT_BAD_RECORD && rows == 0 ? batch_after_record(b, i) : i + max_size(rows, 1);
    }
    return RECUT_OK;
}

void observer_reset(observer *o) {
    evidence_tree_free(&o->tree);
    buffer_free(&o->places.bytes);
    row_splitter_free(&o->row);
    field_decoder_free(&o->decoder);
    tree_block_free(&o->block);
    type_free(&o->shape);
    *o = (observer){.config = o->config, .key_names = o->key_names};
}
