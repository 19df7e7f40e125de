/* Each part is one JSON array, or one object of members, inside an object for each step of the pointer. */
#include "base/escape.h"
#include "base/json_text.h"
#include "framing/json/pointer.h"
#include "options/warn.h"
#include "source/file.h"
#include "verbs/split/layout.h"
#include "verbs/split/leading_space.h"

typedef struct {
    json_pointer path;
    bool is_object;
    leading_space before;
    buffer opening, closing;
    size_t brackets_length; /* of the opening, without its leading space */
    uint8_t last_between;   /* the last byte outside the records that is not white space */
    bool warned;
} container_state;

static recut_status begin_file(void *state, const input *in, recut_error *err) {
    container_state *s = state;
    const recut_options *options = in->framing.options;
    s->is_object = options->members.data != NULL;
    const char *path = option_string(s->is_object ? &options->members : &options->path);
    if (path != NULL && s->path.steps == NULL) {
        TRY(json_pointer_parse(path, &s->path, err));
    }
    s->opening.length = s->before.length = 0;
    for (size_t i = 0; i < s->path.count; i++) {
        TRY(buffer_append(&s->opening, "{", 1, err));
        TRY(json_append_string(&s->opening, s->path.steps[i].name, err));
        TRY(buffer_append(&s->opening, ":", 1, err));
    }
    s->brackets_length = s->opening.length + 1;
    return buffer_append(&s->opening, s->is_object ? "{" : "[", 1, err);
}

static recut_status take_gap(void *state, const batch *b, size_t from, size_t to, recut_error *err) {
    (void)err;
    container_state *s = state;
    leading_space_follow(&s->before, (slice){b->bytes + from, to - from});
    while (to > from && is_white_space(b->bytes[to - 1])) {
        to--;
    }
    s->last_between = to > from ? b->bytes[to - 1] : s->last_between;
    return RECUT_OK;
}

static recut_status lay_out(container_state *s, size_t steps, recut_error *err) {
    slice line_end = leading_space_line_end(&s->before);
    s->opening.length = s->brackets_length;
    TRY(buffer_append(&s->opening, s->before.bytes, line_end.length > 0 ? s->before.length : 0, err));
    s->closing.length = 0;
    TRY(buffer_append(&s->closing, line_end.data, line_end.length, err));
    for (size_t i = 0; i <= steps; i++) {
        TRY(buffer_append(&s->closing, i == 0 && !s->is_object ? "]" : "}", 1, err));
    }
    line_end = line_end.length > 0 ? line_end : slice_of("\n");
    return buffer_append(&s->closing, line_end.data, line_end.length, err);
}

static recut_status take_record(void *state, const batch *b, size_t index, part_writer *d, recut_error *err) {
    container_state *s = state;
    if (s->path.count == 0 && !s->is_object && s->last_between == ']' && !s->warned) {
        s->warned = true;
        WARN(d->options, VALUE_WRAPPED, b->input->name);
    }
    TRY(lay_out(s, s->path.count, err));
    uint8_t separator[1 + sizeof s->before.bytes];
    separator[0] = ',';
    memcpy(separator + 1, s->before.bytes, s->before.length);
    part_item p = layout_item(b, index);
    p.opening = buffer_slice(&s->opening);
    p.separator = (slice){separator, 1 + s->before.length};
    p.closing = buffer_slice(&s->closing);
    s->before.length = 0;
    return part_writer_take(d, &p, err);
}

static void free_state(void *state) {
    container_state *s = state;
    json_pointer_free(&s->path);
    buffer_free(&s->opening);
    buffer_free(&s->closing);
}

const layout layout_json = {sizeof(container_state), begin_file, take_gap, take_record, NULL, free_state};
