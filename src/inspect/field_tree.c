#include "inspect/field_tree.h"

#include <stdio.h>

/* A struct with more members is not opened: their names are probably data. */
enum { MOST_MEMBERS = 100, LONGEST_NAME = 1024 };

static bool has_pointers(const field_tree *t) {
    return t->framing->syntax->has_typed_values;
}

static const data_type *innermost(const data_type *type) {
    while (type_of_items(type) != NULL) {
        type = type_of_items(type);
    }
    return type;
}

static bool is_opened(const data_type *type) {
    return type->kind == TYPE_STRUCT && type_child_count(type) <= MOST_MEMBERS;
}

static size_t count_members(const data_type *parent, size_t levels) {
    size_t count = type_child_count(parent);
    for (size_t i = 0; levels > 0 && i < type_child_count(parent); i++) {
        const data_type *member = innermost(&parent->children.items[i]);
        count += is_opened(member) ? count_members(member, levels - 1) : 0;
    }
    return count;
}

/* The members of a struct have rows of their own. */
static recut_status describe_briefly(const data_type *type, buffer *out, recut_error *err) {
    if (type_of_items(type) == NULL) {
        return type->kind == TYPE_STRUCT ? buffer_printf(out, err, "struct") : type_describe(type, out, err);
    }
    TRY(buffer_printf(out, err, type->kind == TYPE_MAP ? "map<string," : "list<"));
    TRY(describe_briefly(type_of_items(type), out, err));
    return buffer_printf(out, err, ">");
}

static recut_status name_type(const data_type *type, inspection_field *listed, recut_error *err) {
    buffer text = {0};
    recut_status status = describe_briefly(type, &text, err);
    if (status == RECUT_OK) {
        snprintf(listed->type, sizeof listed->type, "%s",
                 text.length < sizeof listed->type ? (const char *)text.data : type_kinds[type->kind].name);
    }
    buffer_free(&text);
    return status;
}

/* Whether a pointer that starts with NAME reads the same without its first slash. */
static bool needs_no_slash(slice name) {
    bool is_plain = name.length > 0 && !is_digit(name.data[0]) && strchr("/$.*-", name.data[0]) == NULL &&
                    !starts_with(name, slice_of(KEY_NAME_PREFIX));
    for (size_t i = 0; i < name.length; i++) {
        is_plain &= strchr("~,=", name.data[i]) == NULL;
    }
    return is_plain;
}

static recut_status add_step(field_tree *t, slice name, recut_error *err) {
    TRY(buffer_append(&t->path, "/", has_pointers(t) || t->path.length > 0, err));
    for (size_t i = 0; i < min_size(name.length, LONGEST_NAME); i++) {
        const bool is_escaped = has_pointers(t) && (name.data[i] == '~' || name.data[i] == '/');
        TRY(is_escaped ? buffer_printf(&t->path, err, "~%d", name.data[i] == '/')
                       : buffer_append(&t->path, name.data + i, 1, err));
    }
    return RECUT_OK;
}

/* Appends what leads from a value of TYPE to all its innermost items. */
static recut_status add_wildcards(const field_tree *t, const data_type *type, buffer *out, recut_error *err) {
    for (; type_of_items(type) != NULL; type = type_of_items(type)) {
        TRY(buffer_printf(out, err, has_pointers(t) ? "/*" : "[*]"));
    }
    return RECUT_OK;
}

/* A comma would divide a list of keys. */
static recut_status name_key(const field_tree *t, slice path, size_t depth, buffer *key, recut_error *err) {
    if (has_pointers(t) && depth == 0 && needs_no_slash(slice_from(path, 1))) {
        path = slice_from(path, 1);
    }
    for (const uint8_t *comma;
         framing_has_children(t->framing) && (comma = memchr(path.data, ',', path.length)) != NULL;) {
        TRY(append_masked(key, (slice){path.data, (size_t)(comma - path.data)}, MASK_BYTES, 4 * KIB, NULL,
                          err));
        TRY(buffer_printf(key, err, "\\,"));
        path = slice_from(path, (size_t)(comma + 1 - path.data));
    }
    return append_masked(key, path, MASK_BYTES, 4 * KIB, NULL, err);
}

/* The option "each" takes every element of a name without a [*]. A name that was cut short is no path, and
 * nor is that of a member called *, for which it would take every member. */
static recut_status name_items(const field_tree *t, slice path, buffer *each, recut_error *err) {
    if (t->framing->syntax->find_items == NULL || path.length >= LONGEST_NAME || t->stars > 0) {
        return RECUT_OK;
    }
    path = slice_from(path, has_pointers(t) && needs_no_slash(slice_from(path, 1)));
    for (size_t at = 0; at < path.length; at++) {
        const bool is_wildcard = !has_pointers(t) && starts_with(slice_from(path, at), slice_of("[*]"));
        TRY(is_wildcard ? RECUT_OK : buffer_printf(each, err, "%c", path.data[at]));
        at += is_wildcard ? strlen("*]") : 0;
    }
    return RECUT_OK;
}

static recut_status list_members(field_tree *t, const data_type *parent, size_t skipped, size_t depth,
                                 member_listing *members, recut_error *err);

/* The path leads to it. A JSON array is a value, with a key of its own; an element that repeats has none. */
static recut_status add_field(field_tree *t, slice label, const data_type *type, size_t depth,
                              recut_error *err) {
    const size_t index = ARRAY_COUNT(t->result->fields);
    const size_t to_value = t->path.length;
    const data_type *inner = innermost(type);
    TRY(ARRAY_APPEND(t->of_fields, &(member_listing){0}, err));
    TRY(ARRAY_APPEND(t->result->fields, (&(inspection_field){.depth = depth, .repeats = inner != type}),
                     err));
    inspection_field *listed = &t->result->fields.items[index];
    TRY(name_type(type, listed, err));
    TRY(append_masked(&listed->label, label, MASK_BYTES, LONGEST_NAME, NULL, err));
    TRY(add_wildcards(t, type, &listed->label, err));
    TRY(add_wildcards(t, type, &t->path, err));
    const slice path = {t->path.data, has_pointers(t) && to_value > 0 ? to_value : t->path.length};
    TRY(name_key(t, path, depth, &listed->name, err));
    TRY(type->kind == TYPE_LIST ? name_items(t, path, &listed->each, err) : RECUT_OK);
    listed->holds_structs = inner->kind == TYPE_STRUCT;
    member_listing members = {0};
    TRY(is_opened(inner) && depth < t->most_depth ? list_members(t, inner, 0, depth + 1, &members, err)
                                                  : RECUT_OK);
    t->of_fields.items[index] = members;
    return RECUT_OK;
}

static recut_status list_members(field_tree *t, const data_type *parent, size_t skipped, size_t depth,
                                 member_listing *members, recut_error *err) {
    const size_t before = t->path.length;
    const name_list *names = depth == 0 ? &t->schema->fields : &parent->names;
    *members = (member_listing){parent, ARRAY_COUNT(t->places)};
    for (size_t i = 0; i < names->count; i++) {
        TRY(ARRAY_APPEND(t->places, &(size_t){NO_FIELD}, err));
    }
    for (size_t i = 0; i < names->count && ARRAY_COUNT(t->result->fields) < MOST_FIELDS; i++) {
        t->places.items[members->first_place + i] = ARRAY_COUNT(t->result->fields);
        t->path.length = before;
        TRY(add_step(t, name_at(names, i), err));
        const bool is_star = slice_equal(name_at(names, i), slice_of("*"));
        t->stars += is_star;
        TRY(add_field(t, name_at(names, i), &parent->children.items[skipped + i], depth, err));
        t->stars -= is_star;
    }
    return RECUT_OK;
}

static const data_type *type_of_record(const field_tree *t) {
    return &t->schema->columns.children.items[type_child_count(&t->schema->columns) - 1];
}

bool field_tree_lists_places(const field_tree *t) {
    return t->schema->is_whole_record && type_of_record(t)->kind == TYPE_LIST &&
           innermost(type_of_record(t))->kind != TYPE_STRUCT;
}

recut_status field_tree_add_place(field_tree *t, recut_error *err) {
    char place[24];
    snprintf(place, sizeof place, "/%zu", ARRAY_COUNT(t->result->fields));
    t->path.length = 0;
    TRY(buffer_printf(&t->path, err, "%s", place));
    return add_field(t, slice_of(place), type_of_items(type_of_record(t)), 0, err);
}

/* No key gives a JSON value that has no parts. */
static recut_status add_whole_record(field_tree *t, recut_error *err) {
    if (has_pointers(t) && (type_of_record(t)->kind != TYPE_LIST || field_tree_lists_places(t))) {
        return RECUT_OK;
    }
    TRY(buffer_printf(&t->path, err, "%s", has_pointers(t) ? "" : "."));
    return add_field(t, slice_of(has_pointers(t) ? "" : "."), type_of_record(t), 0, err);
}

recut_status field_tree_build(field_tree *t, const table_schema *schema, recut_error *err) {
    const data_type *columns = &schema->columns;
    t->schema = schema;
    while (t->most_depth < MOST_TYPE_DEPTH && count_members(columns, t->most_depth + 1) <= MOST_FIELDS) {
        t->most_depth++;
    }
    if (schema->is_whole_record) {
        return framing_has_children(t->framing) ? add_whole_record(t, err) : RECUT_OK;
    }
    return list_members(t, columns, type_child_count(columns) - schema->fields.count, 0, &t->of_record, err);
}

void field_tree_free(field_tree *t) {
    buffer_free(&t->of_fields.bytes);
    buffer_free(&t->places.bytes);
    buffer_free(&t->path);
}
