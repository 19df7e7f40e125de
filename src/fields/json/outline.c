/* The outline of a JSON document. The framing has checked its grammar, so only strings and brackets count. */
#include "fields/outline.h"

#include "base/diagnostic.h"
#include "base/escape.h"
#include "framing/json/place.h"

static recut_status refuse_paths_to_records(const outline *o, recut_error *err) {
    const json_pointer *records = json_path(o->framing);
    for (const outline_path *p = o->paths.items; p < o->paths.items + ARRAY_COUNT(o->paths); p++) {
        bool meets = json_seeks_path(o->framing);
        for (size_t i = 0; i < min_size(records->count, ARRAY_COUNT(p->path->steps)); i++) {
            const path_step *step = &p->path->steps.items[i];
            meets &= step->takes_all || slice_equal(step->name, records->steps[i].name);
        }
        if (meets) {
            return FAIL_AS(err, ROOT_KEY_AT_RECORDS, NULL, ESCAPED(p->key));
        }
    }
    return RECUT_OK;
}

/* The length of what belongs to the name or value in hand. The byte after that, if any, ends it. */
static size_t length_of_rest(outline *o, slice bytes) {
    for (size_t at = 0; at < bytes.length; at++) {
        const uint8_t byte = bytes.data[at];
        if (o->in_string) {
            o->in_string = o->is_escaped || byte != '"';
            o->is_escaped = !o->is_escaped && byte == '\\';
        } else if (o->nested == 0 && json_is_punctuation(byte)) {
            return at;
        } else {
            o->in_string = byte == '"';
            o->nested = o->nested + json_is_opener(byte) - json_is_closer(byte);
        }
    }
    return bytes.length;
}

static recut_status take_rest(outline *o, slice *bytes, recut_error *err) {
    const size_t length = length_of_rest(o, *bytes);
    TRY(o->is_copying ? outline_append(o, (slice){bytes->data, length}, err) : RECUT_OK);
    *bytes = slice_from(*bytes, length);
    if (bytes->length > 0 && o->state == OUTLINE_IN_NAME) {
        o->state = OUTLINE_BEFORE_VALUE;
        *bytes = slice_from(*bytes, 1);
    } else if (bytes->length > 0) {
        o->state = OUTLINE_BETWEEN;
        outline_leave_child(o);
    }
    return RECUT_OK;
}

/* A member's name has been copied, since it may have come in pieces. */
static child_role enter_child(outline *o) {
    const outline_level *level = outline_innermost(o);
    slice name = without_white_space(slice_from(buffer_slice(&o->text), o->child_at + (level->written > 0)));
    const bool has_name = name.length >= 2 && json_read_string(name, 1, SIZE_MAX).whole;
    child_role role = CHILD_OFF_PATHS;
    for (outline_path *p = o->paths.items; p < o->paths.items + ARRAY_COUNT(o->paths); p++) {
        const path_step *step = outline_next_step(o, p);
        if (step != NULL &&
            (step->takes_all ||
             (level->is_object
                  ? has_name && json_string_equals((slice){name.data + 1, name.length - 2}, step->name)
                  : step->index == level->index))) {
            role = outline_enter_child(p, role);
        }
    }
    return role;
}

static recut_status open_level(outline *o, slice *bytes, recut_error *err) {
    TRY(outline_append(o, (slice){bytes->data, 1}, err));
    TRY(ARRAY_APPEND(o->levels, &(outline_level){.is_object = bytes->data[0] == '{'}, err));
    *bytes = slice_from(*bytes, 1);
    o->state = OUTLINE_BETWEEN;
    return RECUT_OK;
}

/* Zeros stand in for the elements before one, and for a value that has no children to follow a path into. */
static recut_status begin_value(outline *o, slice *bytes, recut_error *err) {
    const child_role role = enter_child(o);
    outline_level *level = outline_innermost(o);
    o->state = OUTLINE_IN_VALUE;
    o->is_copying = role == CHILD_AT_PATH_END;
    if (role == CHILD_OFF_PATHS) {
        o->text.length = o->child_at;
        return RECUT_OK;
    }
    for (; !level->is_object && level->written < level->index; level->written++) {
        TRY(outline_append(o, slice_of("0,"), err));
    }
    level->written++;
    TRY(level->is_object ? outline_append(o, slice_of(":"), err) : RECUT_OK);
    return o->is_copying                    ? RECUT_OK
           : json_is_opener(bytes->data[0]) ? open_level(o, bytes, err)
                                            : outline_append(o, slice_of("0"), err);
}

static recut_status take_between(outline *o, slice *bytes, recut_error *err) {
    outline_level *level = outline_innermost(o);
    const slice byte = {bytes->data, 1};
    if (!json_is_punctuation(byte.data[0])) {
        o->child_at = o->text.length;
        o->is_copying = level->is_object;
        o->state = level->is_object ? OUTLINE_IN_NAME : OUTLINE_BEFORE_VALUE;
        return level->written > 0 ? outline_append(o, slice_of(","), err) : RECUT_OK;
    }
    *bytes = slice_from(*bytes, 1);
    level->index++;
    if (!json_is_closer(byte.data[0])) {
        return RECUT_OK;
    }
    o->levels.bytes.length -= sizeof *level;
    outline_leave_child(o);
    return outline_append(o, byte, err);
}

/* An array that no option points into holds only records, so a path finds nothing there. */
static recut_status begin_root(outline *o, slice *bytes, recut_error *err) {
    if (json_is_opener(bytes->data[0]) && json_seeks_path(o->framing)) {
        return open_level(o, bytes, err);
    }
    *bytes = slice_from(*bytes, 1);
    outline_leave_child(o);
    return RECUT_OK;
}

static recut_status take(outline *o, slice *bytes, recut_error *err) {
    while (bytes->length > 0 && !o->is_complete) {
        if (o->state == OUTLINE_IN_NAME || o->state == OUTLINE_IN_VALUE) {
            TRY(take_rest(o, bytes, err));
        } else if ((*bytes = slice_from(*bytes, json_skip_space(*bytes, 0))).length > 0) {
            TRY((ARRAY_COUNT(o->levels) == 0   ? begin_root
                 : o->state == OUTLINE_BETWEEN ? take_between
                                               : begin_value)(o, bytes, err));
        }
    }
    return RECUT_OK;
}

/* Damage that was set aside may have left it invalid, which no walk may meet. */
static recut_status close_levels(const outline *o, buffer *out, recut_error *err) {
    out->length = o->state == OUTLINE_IN_NAME || o->state == OUTLINE_BEFORE_VALUE ? o->child_at : out->length;
    for (size_t i = ARRAY_COUNT(o->levels); i-- > 0;) {
        TRY(buffer_append(out, o->levels.items[i].is_object ? "}" : "]", 1, err));
    }
    const bool is_valid =
        out->length == 0 ||
        json_read_value(buffer_slice(out), 0, true, MOST_NESTING, o->framing->options->allow_nan).whole;
    return is_valid ? RECUT_OK : FAIL_AS(err, ROOT_DAMAGED, NULL);
}

const outline_type outline_of_json = {.begin = refuse_paths_to_records, .take = take, .close = close_levels};
