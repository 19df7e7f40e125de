/* A JSON record as a tree, and JSON Pointers as paths into it. */
#include "framing/json/children_kernel.h"
#include "framing/json/grammar.h"
#include "framing/json/pointer.h"

static field root_of(slice record) {
    if (record.data[0] == '"') {
        return (field){{record.data + 1, record.length - 2}, FIELD_JSON_STRING, true};
    }
    return (field){record, FIELD_JSON_VALUE, json_is_opener(record.data[0])};
}

static bool next_child(child_walk *walk, child_field *child) {
    return next_json_child[walk->framing->isa](walk, child);
}

static slice decode_string(const framing *f, field encoded, uint8_t *room) {
    (void)f;
    return (slice){room, json_string_decode(encoded.raw, room)};
}

static recut_status add_steps(const json_pointer *pointer, field_path *path, recut_error *err) {
    for (const json_step *from = pointer->steps; from < pointer->steps + pointer->count; from++) {
        path_step step = {.name = {path->names.data + path->names.length, from->name.length},
                          .index = from->index};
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

const tree_syntax json_tree = {
    .root = root_of,
    .next_child = next_child,
    .decode = decode_string,
    .parse_path = parse_pointer,
    .key_advice =
        "for JSON, use a member's name or a JSON Pointer such as /user/id, in which letter case counts"};
