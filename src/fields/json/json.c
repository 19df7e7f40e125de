/* A JSON record as a tree, and JSON Pointers as paths into it. */
#include "fields/json/children_kernel.h"
#include "fields/json/items_kernel.h"
#include "fields/json/shred_kernel.h"
#include "fields/one_line.h"
#include "fields/outline.h"
#include "framing/json/grammar.h"
#include "framing/json/pointer.h"

static field root_of(slice record) {
    if (record.data[0] == '"') {
        return (field){{record.data + 1, record.length - 2}, FIELD_STRING, true};
    }
    field_kind kind = record.data[0] == '{'   ? FIELD_OBJECT
                      : record.data[0] == '[' ? FIELD_ARRAY
                                              : FIELD_LITERAL;
    return (field){record, kind, kind != FIELD_LITERAL};
}

static bool next_child(child_walk *walk, child_field *child) {
    return next_json_child[walk->framing->isa](walk, child);
}

static recut_status decode(const framing *f, field encoded, buffer *scratch, recut_error *err) {
    if (encoded.kind != FIELD_STRING) {
        return append_compact_json(f->isa, encoded.raw, scratch, err);
    }
    TRY(buffer_reserve(scratch, encoded.raw.length, err));
    scratch->length = decode_json_string[f->isa](encoded.raw.data, scratch->data);
    return RECUT_OK;
}

static bool shred(const framing *f, shredder *s, slice record) {
    return shred_json[f->isa](s, record);
}

static recut_status find_items(const framing *f, const field_path *path, field root, field as_text,
                               item_list *found, recut_error *err) {
    (void)as_text;
    return find_json_items[f->isa](path, root, found, err);
}

static recut_status add_steps(const json_pointer *pointer, field_path *path, recut_error *err) {
    for (const json_step *from = pointer->steps; from < pointer->steps + pointer->count; from++) {
        path_step step = {.name = {path->names.data + path->names.length, from->name.length},
                          .index = from->index,
                          .takes_all = slice_equal(from->name, slice_of("*"))};
        TRY(buffer_append(&path->names, from->name.data, from->name.length, err));
        TRY(ARRAY_APPEND(path->steps, &step, err));
    }
    return RECUT_OK;
}

/* The first slash may be left out. */
static recut_status parse_pointer(const char *key, field_path *path, recut_error *err) {
    _Static_assert(JSON_NO_INDEX == PATH_NO_INDEX, "a step's index is copied");
    json_pointer pointer;
    TRY(buffer_printf(&path->names, err, "%s%s", key[0] == '/' || key[0] == '\0' ? "" : "/", key));
    TRY(json_pointer_parse((const char *)path->names.data, &pointer, err));
    path->names.length = 0; /* the names fit where the text was */
    recut_status status = add_steps(&pointer, path, err);
    json_pointer_free(&pointer);
    return status;
}

static field name_of_member(slice member) {
    bool escaped = false;
    size_t end = 1;
    for (; member.data[end] != '"'; end++) {
        escaped |= member.data[end] == '\\';
        end += member.data[end] == '\\';
    }
    return (field){{member.data + 1, end - 1}, FIELD_STRING, escaped};
}

static slice value_of_member(slice member) {
    size_t colon = json_skip_space(member, field_source(name_of_member(member)).length);
    return slice_from(member, json_skip_space(member, colon + 1));
}

static field root_of_member(slice member) {
    return root_of(value_of_member(member));
}

static bool shred_member(const framing *f, shredder *s, slice member) {
    return shred(f, s, value_of_member(member));
}

static const char key_advice[] =
    "for JSON, use a member's name or a JSON Pointer such as /user/id, in which letter case counts";

const field_syntax syntax_json = {.root = root_of,
                                  .next_child = next_child,
                                  .shred = shred,
                                  .find_items = find_items,
                                  .outline = &outline_of_json,
                                  .decode = decode,
                                  .has_typed_values = true,
                                  .parse_path = parse_pointer,
                                  .key_advice = key_advice};

const field_syntax syntax_json_members = {.root = root_of_member,
                                          .name_of = name_of_member,
                                          .next_child = next_child,
                                          .shred = shred_member,
                                          .find_items = find_items,
                                          .outline = &outline_of_json,
                                          .decode = decode,
                                          .has_typed_values = true,
                                          .is_of_members = true,
                                          .parse_path = parse_pointer,
                                          .key_advice = key_advice};
