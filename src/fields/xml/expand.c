#include "fields/xml/expand.h"

#include "base/diagnostic.h"
#include "base/escape.h"
#include "fields/xml/reference.h"
#include "framing/xml/markup.h"

/* The limit is for each record, since one for the document would be reached at a place that depends on where
 * reading starts. It is in proportion to the record, so that many small ones cannot add up without bound. */
enum { SMALL_RECORD_GROWTH = 1000, LARGE_RECORD_GROWTH = 10, FREE_GROWTH = 1 << 20 };

enum { SHOWN_NAME_BYTES = 40 };

typedef struct {
    const xml_dtd *dtd;
    buffer *out;
    size_t allowance;
    const xml_entity *within; /* or NULL in the record's own text */
    recut_error *err;
} expansion;

static recut_status put(const expansion *x, slice text) {
    return buffer_append(x->out, text.data, text.length, x->err);
}

static recut_status put_as_reference(const expansion *x, uint8_t byte) {
    return buffer_printf(x->out, x->err, "&#%d;", byte);
}

static recut_status charge(expansion *x, size_t cost) {
    if (cost > x->allowance) {
        return FAIL_AS(x->err, RECORD_EXPANDS, NULL, SMALL_RECORD_GROWTH, LARGE_RECORD_GROWTH);
    }
    x->allowance -= cost;
    return RECUT_OK;
}

/* Puts the start of *REST, up to the first of STOPS, and moves past it. Returns RECUT_END if that was all. */
static recut_status put_up_to(const expansion *x, slice *rest, const bool stops[256]) {
    size_t length = 0;
    while (length < rest->length && !stops[rest->data[length]]) {
        length++;
    }
    TRY(put(x, (slice){rest->data, length}));
    *rest = slice_from(*rest, length);
    return rest->length > 0 ? RECUT_OK : RECUT_END;
}

typedef recut_status text_writer(expansion *x, slice text);

/* *REST starts with an ampersand. A reference that the DTD does not declare is left to the decoding. */
static recut_status put_reference(expansion *x, slice *rest, text_writer *write) {
    slice name = xml_entity_name(*rest);
    const xml_entity *entity = xml_dtd_entity(x->dtd, name);
    *rest = slice_from(*rest, entity != NULL ? name.length + strlen("&;") : 1);
    if (entity == NULL) {
        return put(x, slice_of("&"));
    }
    if (entity->text.data == NULL) {
        return FAIL_AS(x->err, ENTITY_EXTERNAL, NULL,
                       escaped_excerpt(name.data, name.length, SHOWN_NAME_BYTES).text);
    }
    const xml_entity *outer = x->within;
    TRY(outer == NULL ? charge(x, entity->cost) : RECUT_OK);
    x->within = entity;
    TRY(write(x, entity->text));
    x->within = outer;
    return RECUT_OK;
}

/* Whatever quotes stand around it, an entity's own cannot end the value. */
static recut_status put_value(expansion *x, slice rest) {
    static const bool stops[256] = {['&'] = true, ['<'] = true, ['"'] = true, ['\''] = true};
    recut_status status;
    while ((status = put_up_to(x, &rest, stops)) == RECUT_OK) {
        if (rest.data[0] == '&') {
            TRY(put_reference(x, &rest, put_value));
        } else {
            TRY(put_as_reference(x, rest.data[0]));
            rest = slice_from(rest, 1);
        }
    }
    return status == RECUT_END ? RECUT_OK : status;
}

static recut_status put_default(expansion *x, const xml_default *attribute) {
    static const bool stops[256] = {
        ['&'] = true, ['<'] = true, ['"'] = true, ['\t'] = true, ['\n'] = true, ['\r'] = true};
    TRY(charge(x, attribute->name.length + attribute->value.length));
    TRY(put(x, slice_of(" ")));
    TRY(put(x, attribute->name));
    TRY(put(x, slice_of("=\"")));
    recut_status status;
    for (slice rest = attribute->value; (status = put_up_to(x, &rest, stops)) == RECUT_OK;
         rest = slice_from(rest, 1)) {
        TRY(put_as_reference(x, rest.data[0]));
    }
    return status == RECUT_END ? put(x, slice_of("\"")) : status;
}

/* TAG is sound, so it ends after each quote that follows an = has closed. */
static recut_status put_start_tag(expansion *x, slice tag, xml_markup markup) {
    size_t count = 0;
    const xml_default *defaults = xml_dtd_defaults(x->dtd, markup.name, &count);
    bool is_given[MOST_DEFAULTS];
    memset(is_given, 0, count);
    slice closing = slice_of(markup.kind == XML_EMPTY_TAG ? "/>" : ">");
    slice rest = {markup.name.data + markup.name.length, tag.length - 1 - markup.name.length};
    TRY(put(x, (slice){tag.data, 1 + markup.name.length}));
    for (const uint8_t *equals; (equals = memchr(rest.data, '=', rest.length)) != NULL;) {
        slice name = without_white_space((slice){rest.data, (size_t)(equals - rest.data)});
        for (size_t i = 0; i < count; i++) {
            is_given[i] |= slice_equal(defaults[i].name, name);
        }
        slice value = without_white_space(slice_from(rest, (size_t)(equals + 1 - rest.data)));
        bool is_quoted = value.data[0] == '"' || value.data[0] == '\'';
        const uint8_t *close = is_quoted ? memchr(value.data + 1, value.data[0], value.length - 1) : NULL;
        TRY(put(x, (slice){rest.data, (size_t)(value.data - rest.data) + is_quoted}));
        if (close != NULL) {
            TRY(put_value(x, (slice){value.data + 1, (size_t)(close - value.data - 1)}));
            TRY(put(x, (slice){close, 1}));
        }
        rest = slice_from(value, close != NULL ? (size_t)(close + 1 - value.data) : 0);
    }
    TRY(put(x, (slice){rest.data, rest.length - closing.length}));
    for (size_t i = 0; i < count; i++) {
        TRY(is_given[i] ? RECUT_OK : put_default(x, &defaults[i]));
    }
    return put(x, closing);
}

/* A < that is text is escaped, since what an entity puts after it could make it a tag. */
static recut_status put_markup(expansion *x, slice *rest) {
    xml_markup markup = xml_read_markup(*rest, 0);
    if (markup.fault != NULL) {
        return FAIL_AS(x->err, ENTITY_MALFORMED, NULL, markup.fault);
    }
    slice bytes = {rest->data, markup.end};
    *rest = slice_from(*rest, markup.end);
    return markup.kind == XML_TEXT                                        ? put_as_reference(x, '<')
           : markup.kind == XML_START_TAG || markup.kind == XML_EMPTY_TAG ? put_start_tag(x, bytes, markup)
                                                                          : put(x, bytes);
}

/* An entity's line ends are LF by now, so a CR in it was written as a reference. */
static recut_status put_content(expansion *x, slice rest) {
    static const bool stops[256] = {['&'] = true, ['<'] = true, ['\r'] = true};
    recut_status status;
    while ((status = put_up_to(x, &rest, stops)) == RECUT_OK) {
        if (rest.data[0] == '\r') {
            TRY(x->within != NULL ? put_as_reference(x, '\r') : put(x, slice_of("\r")));
            rest = slice_from(rest, 1);
        } else {
            TRY(rest.data[0] == '&' ? put_reference(x, &rest, put_content) : put_markup(x, &rest));
        }
    }
    return status == RECUT_END ? RECUT_OK : status;
}

recut_status xml_expand(const xml_dtd *dtd, slice *record, buffer *room, recut_error *err) {
    if (ARRAY_COUNT(dtd->defaults) == 0 &&
        (ARRAY_COUNT(dtd->entities) == 0 || memchr(record->data, '&', record->length) == NULL)) {
        return RECUT_OK;
    }
    buffer_recycle(room);
    size_t allowance =
        min_size(SMALL_RECORD_GROWTH * record->length, LARGE_RECORD_GROWTH * record->length + FREE_GROWTH);
    expansion x = {dtd, room, allowance, NULL, err};
    TRY(put_content(&x, *record));
    *record = buffer_slice(room);
    return RECUT_OK;
}
