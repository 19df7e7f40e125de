/* The outline of an XML document. It keeps each element that has a step's name, and leaves tests and places
 * to the walk. */
#include "fields/outline.h"

#include "base/diagnostic.h"
#include "base/escape.h"
#include "framing/xml/names.h"

static bool matches(const outline *o, const path_step *step, slice name) {
    return step != NULL && !step->is_attribute && xml_step_may_match(o->framing, step->name, name);
}

static recut_status open_level(outline *o, xml_markup m, slice tag, recut_error *err) {
    const uint32_t name_at = (uint32_t)o->text.length + 1;
    TRY(outline_append(o, tag, err));
    if (m.kind == XML_EMPTY_TAG) {
        outline_leave_child(o);
        return RECUT_OK;
    }
    return ARRAY_APPEND(o->levels, (&(outline_level){.name = {name_at, name_at + (uint32_t)m.name.length}}),
                        err);
}

/* Its tag is all that its attributes need. */
static recut_status begin_root(outline *o, xml_markup m, slice tag, recut_error *err) {
    o->is_complete = true;
    for (outline_path *p = o->paths.items; p < o->paths.items + ARRAY_COUNT(o->paths); p++) {
        if (ARRAY_COUNT(p->path->steps) == 0) {
            return FAIL_AS(err, ROOT_KEY_AT_RECORDS, NULL, ESCAPED(p->key));
        }
        o->is_complete &= p->is_done = p->path->steps.items->is_attribute;
    }
    return open_level(o, m, tag, err);
}

static recut_status begin_child(outline *o, xml_markup m, slice tag, recut_error *err) {
    child_role role = CHILD_OFF_PATHS;
    for (outline_path *p = o->paths.items; p < o->paths.items + ARRAY_COUNT(o->paths); p++) {
        role = matches(o, outline_next_step(o, p), m.name) ? outline_enter_child(p, role) : role;
    }
    if (role == CHILD_ON_PATH || (role == CHILD_AT_PATH_END && m.kind == XML_EMPTY_TAG)) {
        return open_level(o, m, tag, err);
    }
    o->nested = m.kind == XML_START_TAG;
    o->is_copying = role == CHILD_AT_PATH_END;
    o->is_paused = !o->is_copying && o->taken >= o->pauses_after;
    o->pauses_after = o->is_paused ? UINT64_MAX : o->pauses_after;
    return o->is_copying ? outline_append(o, tag, err) : RECUT_OK;
}

static recut_status take_markup(outline *o, xml_markup m, slice markup, recut_error *err) {
    if (o->nested > 0) {
        TRY(o->is_copying ? outline_append(o, markup, err) : RECUT_OK);
        o->nested = o->nested + (m.kind == XML_START_TAG) - (m.kind == XML_END_TAG);
        if (o->nested == 0) {
            outline_leave_child(o);
        }
    } else if (m.kind == XML_START_TAG || m.kind == XML_EMPTY_TAG) {
        return ARRAY_COUNT(o->levels) == 0 ? begin_root(o, m, markup, err) : begin_child(o, m, markup, err);
    } else if (m.kind == XML_END_TAG && ARRAY_COUNT(o->levels) > 0) {
        o->levels.bytes.length -= sizeof(outline_level);
        outline_leave_child(o);
        return outline_append(o, markup, err);
    }
    return RECUT_OK;
}

/* The framing passes markup only whole. So what seems cut off is a < that starts none. */
static recut_status take(outline *o, slice *bytes, recut_error *err) {
    while (bytes->length > 0 && !o->is_complete && !o->is_paused) {
        const uint8_t *bracket = memchr(bytes->data, '<', bytes->length);
        xml_markup m = {XML_TEXT, .end = bracket != NULL ? (size_t)(bracket - bytes->data) : bytes->length};
        if (bracket == bytes->data && (m = xml_read_markup(*bytes, 0)).fault != NULL) {
            m = (xml_markup){XML_TEXT, .end = 1};
        }
        TRY(take_markup(o, m, (slice){bytes->data, m.end}, err));
        *bytes = slice_from(*bytes, m.end);
        o->taken += m.end;
    }
    return RECUT_OK;
}

static recut_status refuse_paths_to_record(const outline *o, slice record, recut_error *err) {
    const slice name = xml_read_markup(record, 0).name;
    for (const outline_path *p = o->paths.items; p < o->paths.items + ARRAY_COUNT(o->paths); p++) {
        if (o->nested > 0 ? p->reached == ARRAY_COUNT(o->levels)
                          : matches(o, outline_next_step(o, p), name)) {
            return FAIL_AS(err, ROOT_KEY_AT_RECORDS, NULL, ESCAPED(p->key));
        }
    }
    return RECUT_OK;
}

static recut_status close_levels(const outline *o, buffer *out, recut_error *err) {
    for (size_t i = ARRAY_COUNT(o->levels); i-- > 0;) {
        const span name = o->levels.items[i].name;
        TRY(buffer_append(out, "</", 2, err));
        TRY(buffer_append(out, o->text.data + name.begin, name.end - name.begin, err));
        TRY(buffer_append(out, ">", 1, err));
    }
    return RECUT_OK;
}

const outline_type outline_of_xml = {
    .take = take, .pass_record = refuse_paths_to_record, .close = close_levels};
