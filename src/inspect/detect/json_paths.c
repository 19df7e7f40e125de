#include "inspect/detect/json_paths.h"

#include "base/escape.h"
#include "framing/json/place.h"

enum { MOST_NAMES = 12, LONGEST_NAME = 60 };

/* A walk over the children of an object or array, for as far as the bytes hold them. */
typedef struct {
    slice bytes;
    size_t at; /* of the bracket, and then of each child's value */
    bool is_object, has_begun;
    bool is_cut_short; /* the bytes ended before the container did */
    slice name;        /* as it is written */
} children;

static children children_at(slice bytes, size_t at) {
    return (children){.bytes = bytes, .at = at, .is_object = bytes.data[at] == '{'};
}

/* Moves past the bracket, comma or colon that follows AT. */
static bool pass_mark(children *c, size_t at) {
    at = json_skip_space(c->bytes, at);
    bool closes = at < c->bytes.length && json_is_closer(c->bytes.data[at]);
    c->at = json_skip_space(c->bytes, min_size(at + 1, c->bytes.length));
    c->is_cut_short = !closes && c->at == c->bytes.length;
    return !closes && !c->is_cut_short && !json_is_closer(c->bytes.data[c->at]);
}

static bool pass_value(children *c) {
    json_extent value = json_read_value(c->bytes, c->at, false, MOST_NESTING, true);
    c->name = (slice){c->bytes.data + c->at, value.end - c->at};
    c->is_cut_short = !value.whole;
    return value.whole && pass_mark(c, value.end);
}

static bool next_child(children *c) {
    bool has_next = c->has_begun ? pass_value(c) : pass_mark(c, c->at);
    c->has_begun = true;
    if (!has_next || !c->is_object) {
        return has_next;
    }
    if (c->bytes.data[c->at] != '"' || !pass_value(c)) {
        return false;
    }
    c->name = (slice){c->name.data + 1, c->name.length - 2};
    return true;
}

static bool take_step(slice bytes, size_t *at, json_step step) {
    children c = children_at(bytes, *at);
    for (size_t index = 0; json_is_opener(bytes.data[*at]) && next_child(&c); index++) {
        if (c.is_object ? json_string_equals(c.name, step.name) : index == step.index) {
            *at = c.at;
            return true;
        }
    }
    return false;
}

/* PARENT is a pointer, and NAME is as it is written. */
static recut_status append_path(slice parent, slice name, buffer *text, recut_error *err) {
    uint8_t decoded[LONGEST_NAME];
    uint8_t step[2 * LONGEST_NAME];
    size_t length = 0;
    for (size_t i = 0, count = json_string_decode(name, decoded); i < count; i++) {
        step[length++] = decoded[i] == '/' ? '~' : decoded[i];
        step[length] = decoded[i] == '/' ? '1' : '0';
        length += decoded[i] == '/' || decoded[i] == '~';
    }
    return buffer_printf(text, err, "%s/%s", escaped_excerpt(parent.data, parent.length, LONGEST_NAME).text,
                         ESCAPED_BYTES(step, length));
}

static recut_status list_members(children c, slice parent, buffer *text, recut_error *err) {
    size_t count = 0;
    bool leaves_some = false;
    while (next_child(&c) && count < MOST_NAMES) {
        leaves_some |= c.name.length > LONGEST_NAME;
        if (c.name.length <= LONGEST_NAME) {
            TRY(buffer_printf(text, err, count++ == 0 ? "the paths there are " : ", "));
            TRY(append_path(parent, c.name, text, err));
        }
        leaves_some |= count == MOST_NAMES;
    }
    return count > 0 && (leaves_some || c.is_cut_short) ? buffer_printf(text, err, ", ...") : RECUT_OK;
}

recut_status json_describe_paths(const framing *f, slice bytes, buffer *text, recut_error *err) {
    const json_pointer *path = json_path(f);
    const char *pointer = option_string(json_reads_members(f) ? &f->options->members : &f->options->path);
    size_t at = json_skip_space(bytes, 0);
    if (at == bytes.length) {
        return RECUT_OK;
    }
    slice found = {(const uint8_t *)pointer, 0};
    size_t steps = 0;
    for (; steps < path->count && take_step(bytes, &at, path->steps[steps]); steps++) {
        found.length += 1 + strcspn(pointer + found.length + 1, "/");
    }
    const escaped_text shown = escaped_excerpt(found.data, found.length, LONGEST_NAME);
    if (bytes.data[at] == '{') {
        return list_members(children_at(bytes, at), found, text, err);
    }
    if (bytes.data[at] != '[') {
        return buffer_printf(text, err, "%s is a plain value", steps > 0 ? shown.text : "the document");
    }
    return steps > 0
        ? buffer_printf(
              text, err,
              "%s is an array; " OPTION_AS("path", "%s") " reads its elements", shown.text, shown.text)
              : buffer_printf(text, err, "the document is an array; " OPTION("json") " reads its elements");
}
