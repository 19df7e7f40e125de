#include "xml_members.h"

#include "base/diagnostic.h"

static bool ends_name(uint8_t byte) {
    return byte <= ' ' || byte == '=' || byte == '>' || byte == '/';
}

/* It lies in a tag, which has its >. */
static slice name_from(const uint8_t *at) {
    size_t length = 0;
    while (!ends_name(at[length])) {
        length++;
    }
    return (slice){at, length};
}

static slice as_named(const spark_options *o, slice name) {
    const uint8_t *colon = o->drops_prefixes ? memrchr(name.data, ':', name.length) : NULL;
    return colon != NULL ? slice_from(name, (size_t)(colon + 1 - name.data)) : name;
}

bool xml_is_row(const spark_options *o, slice element) {
    if (o->row_tag.data == NULL) {
        return true;
    }
    const slice name = name_from(element.data + 1);
    return slice_equal(name, o->row_tag) || slice_equal(as_named(o, name), o->row_tag);
}

xml_members xml_members_of(const spark_options *o, field_decoder *decoder, field element) {
    const slice name = name_from(element.raw.data + 1);
    return (xml_members){.options = o,
                         .decoder = decoder,
                         .walk = children_of(decoder->framing, element),
                         .in_tag = o->drops_attributes ? NULL : name.data + name.length};
}

/* It stops at whatever is no attribute. The walk then says whether that is a fault. */
static bool find_attribute(xml_members *m, slice *name, slice *value) {
    const uint8_t *const end = m->walk.parent.raw.data + m->walk.parent.raw.length;
    const uint8_t *at = m->in_tag;
    while (is_white_space(*at)) {
        at++;
    }
    *name = name_from(at);
    for (at += name->length; is_white_space(*at) || *at == '=';) {
        at++;
    }
    const uint8_t *close = *at == '"' || *at == '\'' ? memchr(at + 1, *at, (size_t)(end - at - 1)) : NULL;
    m->in_tag = close != NULL && end - close > 1 && name->length > 0 ? close + 1 : NULL;
    *value = (slice){at + 1, close != NULL ? (size_t)(close - at - 1) : 0};
    return m->in_tag != NULL;
}

static recut_status give_attribute(xml_members *m, slice name, slice value, recut_error *err) {
    field_decoder *d = m->decoder;
    const slice prefix = m->options->attribute_prefix;
    name = as_named(m->options, name);
    d->name.length = 0;
    TRY(buffer_append(&d->name, prefix.data, prefix.length, err));
    TRY(buffer_append(&d->name, name.data, name.length, err));
    m->part = XML_ATTRIBUTE;
    m->name = buffer_slice(&d->name);
    m->value = (field){.kind = FIELD_TEXT};
    return decoded_text(d, field_simplified(d->framing, (field){value, FIELD_TEXT, true}), &m->value.raw,
                        err);
}

/* Moves to the next element or the end, and gives the text that lay before it, which may be empty. */
static recut_status walk_on(xml_members *m, slice *text, recut_error *err) {
    do {
        m->has_next = children_next(&m->walk, &m->next);
    } while (m->has_next && m->next.is_attribute);
    m->ended = !m->has_next;
    if (m->walk.fault != NULL) {
        return FAIL_AS(err, MALFORMED_RECORD, NULL, m->walk.fault);
    }
    *text = m->walk.passed;
    return without_white_space(*text).length > 0
               ? decoded_text(m->decoder, (field){*text, FIELD_ELEMENT, true}, text, err)
               : RECUT_OK;
}

recut_status xml_members_next(xml_members *m, recut_error *err) {
    slice name;
    slice text = {0};
    if (m->in_tag != NULL && find_attribute(m, &name, &text)) {
        return give_attribute(m, name, text, err);
    }
    if (!m->has_next && !m->ended) {
        TRY(walk_on(m, &text, err));
        if (without_white_space(text).length > 0) {
            m->part = XML_TEXT;
            m->name = m->options->value_tag;
            m->value = (field){text, FIELD_TEXT, false};
            return RECUT_OK;
        }
    }
    if (!m->has_next) {
        return RECUT_END;
    }
    m->has_next = false;
    m->part = XML_ELEMENT;
    m->name = as_named(m->options, m->next.name.raw);
    m->value = m->next.value;
    return RECUT_OK;
}
