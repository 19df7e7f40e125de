/* An XML record as a tree: the text of its elements and attributes, and paths such as author/@lang. */
#include "base/escape.h"
#include "base/utf8.h"
#include "fields/xml/children_kernel.h"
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

/* The character that a reference such as &#233; or &#xE9; stands for; 0 if it is not one. */
static uint32_t read_character_reference(const decoding *d, const uint8_t **after) {
    enum { PAST_UNICODE = 0x110000 };
    bool is_hex = is_next(d, "&#x");
    uint32_t point = 0;
    const uint8_t *at = d->at + strlen("&#") + is_hex;
    for (; at < d->end && point < PAST_UNICODE; at++) {
        uint32_t letter = (uint32_t)(*at | 0x20) - 'a';
        uint32_t digit = is_hex && letter < 6 ? letter + 10 : (uint32_t)*at - '0';
        if (digit >= 10 && !(is_hex && letter < 6)) {
            break;
        }
        point = point * (is_hex ? 16 : 10) + digit;
    }
    *after = at + 1;
    bool is_surrogate = point >> 11 == 0xD800 >> 11;
    return at < d->end && *at == ';' && point < PAST_UNICODE && !is_surrogate ? point : 0;
}

/* Any other entity stays as it is typed. No reference is shorter than its character. */
static void take_reference(decoding *d) {
    static const char *const names[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&apos;"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (is_next(d, names[i])) {
            *d->out++ = (uint8_t) "&<>\"'"[i];
            d->at += strlen(names[i]);
            return;
        }
    }
    const uint8_t *after = NULL;
    uint32_t point = is_next(d, "&#") ? read_character_reference(d, &after) : 0;
    d->out += utf8_put(point != 0 ? point : '&', d->out);
    d->at = point != 0 ? after : d->at + 1;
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
static void decode_element(isa which, decoding *d) {
    while (d->at < d->end) {
        const uint8_t *special = find_xml_special[which](d->at, d->end);
        d->out = mempcpy(d->out, d->at, (size_t)(special - d->at));
        if ((d->at = special) == d->end) {
            break;
        }
        if (*special == '<') {
            take_markup(d);
        } else if (*special == '&') {
            take_reference(d);
        } else {
            take_carriage_return(d, '\n');
        }
    }
}

/* In an attribute, XML reads a tab or a line end as a space. */
static void decode_attribute(decoding *d) {
    while (d->at < d->end) {
        if (*d->at == '&') {
            take_reference(d);
        } else if (*d->at == '\r') {
            take_carriage_return(d, ' ');
        } else {
            uint8_t byte = *d->at++;
            *d->out++ = byte == '\t' || byte == '\n' ? ' ' : byte;
        }
    }
}

static recut_status decode(const framing *f, field encoded, buffer *scratch, recut_error *err) {
    TRY(buffer_reserve(scratch, encoded.raw.length, err));
    decoding d = {encoded.raw.data, encoded.raw.data + encoded.raw.length, scratch->data};
    if (encoded.kind == FIELD_ELEMENT) {
        decode_element(f->isa, &d);
    } else {
        decode_attribute(&d);
    }
    scratch->length = (size_t)(d.out - scratch->data);
    return RECUT_OK;
}

static const char key_advice[] = "for XML, use a path from the record, such as title, revision/id, @id or "
                                 "author/@lang; . is the record itself";

static recut_status parse_path(const char *key, field_path *path, recut_error *err) {
    TRY(buffer_printf(&path->names, err, "%s", key));
    for (const char *at = (const char *)path->names.data; strcmp(key, ".") != 0; at++) {
        bool is_attribute = *at == '@';
        at += is_attribute;
        path_step step = {
            {(const uint8_t *)at, strcspn(at, "/ \t\r\n<>=@[]*()")}, PATH_NO_INDEX, is_attribute};
        bool is_name = step.name.length > 0 && *at != '.';
        at += step.name.length;
        if (!is_name || (*at != '\0' && (*at != '/' || is_attribute))) {
            return FAIL(err, RECUT_USAGE, "the key '%s' is not a path of names\n  %s", ESCAPED(key),
                        key_advice);
        }
        TRY(ARRAY_APPEND(path->steps, &step, err));
        if (*at == '\0') {
            break;
        }
    }
    return RECUT_OK;
}

const field_syntax syntax_xml = {.root = root_of,
                                 .next_child = next_child,
                                 .decode = decode,
                                 .parse_path = parse_path,
                                 .matches = xml_name_matches,
                                 .names_repeat = true,
                                 .may_be_malformed = true,
                                 .key_advice = key_advice};
