/* An XML record as a tree: the text of its elements and attributes. */
#include "base/diagnostic.h"
#include "base/escape.h"
#include "base/utf8.h"
#include "fields/xml/children_kernel.h"
#include "fields/xml/file.h"
#include "fields/xml/path.h"
#include "fields/xml/reference.h"
#include "framing/xml/markup.h"

static field root_of(slice record) {
    return (field){record, FIELD_ELEMENT, true};
}

static bool next_child(child_walk *walk, child_field *child) {
    return next_xml_child[walk->framing->isa](walk, child);
}

typedef struct {
    const uint8_t *at, *end;
    uint8_t *out;
} decoding;

static bool is_next(const decoding *d, const char *text) {
    return starts_with((slice){d->at, (size_t)(d->end - d->at)}, slice_of(text));
}

/* An ampersand that starts no reference stays as it is typed. */
static recut_status take_reference(decoding *d, recut_error *err) {
    enum { SHOWN_NAME_BYTES = 40 };
    slice rest = {d->at, (size_t)(d->end - d->at)};
    slice name = xml_entity_name(rest);
    if (name.length == 0) {
        size_t length = 0;
        uint32_t point = is_next(d, "&#") ? xml_referenced_character(rest, &length) : 0;
        d->out += utf8_put(point != 0 ? point : '&', d->out);
        d->at += point != 0 ? length : 1;
        return RECUT_OK;
    }
    const char *text = xml_predefined_text(name);
    if (text == NULL && (text = xml_html_text(name)) == NULL) {
        return FAIL_AS(err, ENTITY_UNKNOWN, NULL,
                       escaped_excerpt(name.data, name.length, SHOWN_NAME_BYTES).text);
    }
    while (*text != '\0') {
        *d->out++ = (uint8_t)*text++;
    }
    d->at += name.length + strlen("&;");
    return RECUT_OK;
}

/* A CR, with any LF after it, becomes REPLACEMENT. */
static void take_carriage_return(decoding *d, uint8_t replacement) {
    d->at += is_next(d, "\r\n") ? 2 : 1;
    *d->out++ = replacement;
}

static void take_markup(decoding *d) {
    static const char opening[] = "<![CDATA[";
    xml_markup markup = xml_read_markup((slice){d->at, (size_t)(d->end - d->at)}, 0);
    if (markup.kind == XML_TEXT) {
        *d->out++ = '<';
    } else if (markup.kind == XML_OTHER && is_next(d, opening)) {
        decoding inner = {d->at + strlen(opening), d->at + markup.end - strlen("]]>"), d->out};
        while (inner.at < inner.end) {
            if (*inner.at == '\r') {
                take_carriage_return(&inner, '\n');
            } else {
                *inner.out++ = *inner.at++;
            }
        }
        d->out = inner.out;
    }
    d->at += markup.end;
}

/* All the text inside it, that of its children too. */
static recut_status decode_element(isa which, decoding *d, recut_error *err) {
    while (d->at < d->end) {
        const uint8_t *special = find_xml_special[which](d->at, d->end);
        d->out = mempcpy(d->out, d->at, (size_t)(special - d->at));
        if ((d->at = special) == d->end) {
            break;
        }
        if (*special == '<') {
            take_markup(d);
        } else if (*special == '&') {
            TRY(take_reference(d, err));
        } else {
            take_carriage_return(d, '\n');
        }
    }
    return RECUT_OK;
}

/* In an attribute, XML reads a tab or a line end as a space. */
static recut_status decode_attribute(decoding *d, recut_error *err) {
    while (d->at < d->end) {
        if (*d->at == '&') {
            TRY(take_reference(d, err));
        } else if (*d->at == '\r') {
            take_carriage_return(d, ' ');
        } else {
            uint8_t byte = *d->at++;
            *d->out++ = byte == '\t' || byte == '\n' ? ' ' : byte;
        }
    }
    return RECUT_OK;
}

static recut_status decode(const framing *f, field encoded, buffer *scratch, recut_error *err) {
    TRY(buffer_reserve(scratch, encoded.raw.length + encoded.raw.length / 5, err));
    decoding d = {encoded.raw.data, encoded.raw.data + encoded.raw.length, scratch->data};
    TRY(encoded.kind == FIELD_ELEMENT ? decode_element(f->isa, &d, err) : decode_attribute(&d, err));
    scratch->length = (size_t)(d.out - scratch->data);
    return RECUT_OK;
}

static field simplify(const framing *f, field which) {
    return simplify_xml_field[f->isa](which);
}

const field_syntax syntax_xml = {.open_file = xml_open_file,
                                 .close_file = xml_close_file,
                                 .expand = xml_expand_record,
                                 .root = root_of,
                                 .next_child = next_child,
                                 .decode = decode,
                                 .parse_path = xml_parse_path,
                                 .find_mark = xml_find_mark,
                                 .simplify = simplify,
                                 .matches = xml_name_matches,
                                 .names_repeat = true,
                                 .may_be_malformed = true,
                                 .key_advice = XML_KEY_ADVICE};
