#include "framing/xml/markup.h"

enum { SPACE = 1, ENDS_NAME = 2, NOTABLE_IN_TAG = 4 };

static const uint8_t classes[256] = {[' '] = SPACE | ENDS_NAME,
                                     ['\t'] = SPACE | ENDS_NAME,
                                     ['\n'] = SPACE | ENDS_NAME,
                                     ['\r'] = SPACE | ENDS_NAME,
                                     ['/'] = ENDS_NAME,
                                     ['>'] = ENDS_NAME | NOTABLE_IN_TAG,
                                     ['<'] = ENDS_NAME | NOTABLE_IN_TAG,
                                     ['='] = ENDS_NAME | NOTABLE_IN_TAG};

static bool is_quote(uint8_t byte) {
    return byte == '"' || byte == '\'';
}

static size_t find_class(slice bytes, size_t at, uint8_t wanted) {
    while (at < bytes.length && (classes[bytes.data[at]] & wanted) == 0) {
        at++;
    }
    return at;
}

/* After the quote that closes the one at AT, or the length of the bytes. */
static size_t after_quoted(slice bytes, size_t at) {
    const uint8_t *close = memchr(bytes.data + at + 1, bytes.data[at], bytes.length - at - 1);
    return close != NULL ? (size_t)(close - bytes.data) + 1 : bytes.length;
}

static xml_markup faulty(xml_markup m, xml_kind kind, size_t at, const char *fault) {
    return (xml_markup){kind, XML_NO_SECTION, at, m.name, fault};
}

static xml_markup read_tag(slice bytes, size_t name, xml_kind kind) {
    size_t at = find_class(bytes, name, ENDS_NAME);
    xml_markup m = {kind, XML_NO_SECTION, 0, {bytes.data + name, at - name}, NULL};
    while ((at = find_class(bytes, at, NOTABLE_IN_TAG)) < bytes.length) {
        uint8_t byte = bytes.data[at++];
        if (byte == '>') {
            m.kind = kind == XML_START_TAG && bytes.data[at - 2] == '/' ? XML_EMPTY_TAG : kind;
            m.end = at;
            return m;
        }
        if (byte == '<') {
            return faulty(m, XML_BROKEN, at - 1, "tag is not closed before the next one");
        }
        while (at < bytes.length && (classes[bytes.data[at]] & SPACE) != 0) {
            at++;
        }
        if (at < bytes.length && is_quote(bytes.data[at])) {
            size_t value = at;
            at = after_quoted(bytes, value);
            uint8_t next = at < bytes.length ? bytes.data[at] : ' ';
            if ((classes[next] & SPACE) == 0 && next != '/' && next != '>' &&
                memchr(bytes.data + value, '<', at - value) != NULL) {
                return faulty(m, XML_BROKEN, at, "attribute value is not closed before the next tag");
            }
        }
    }
    return faulty(m, XML_UNCLOSED, bytes.length, "tag is not closed");
}

#define LITERAL(text)                                                                                        \
    { (const uint8_t *)(text), sizeof(text) - 1 }

static const struct {
    slice opening, closing;
    const char *fault;
} sections[] = {[XML_COMMENT] = {LITERAL("<!--"), LITERAL("-->"), "comment is not closed"},
                [XML_CDATA] = {LITERAL("<![CDATA["), LITERAL("]]>"), "CDATA section is not closed"},
                [XML_INSTRUCTION] = {LITERAL("<?"), LITERAL("?>"), "processing instruction is not closed"}};

/* Most sections are too short to repay what memmem spends on getting ready. CLOSING has two or three bytes.
 */
static const uint8_t *find_closing(const uint8_t *from, size_t length, slice closing) {
    const uint8_t *first = memchr(from, closing.data[0], length);
    size_t left = first != NULL ? length - (size_t)(first - from) : 0;
    if (first == NULL || left < closing.length) {
        return NULL;
    }
    bool is_whole = first[1] == closing.data[1] && first[closing.length - 1] == '>';
    return is_whole ? first : memmem(first, left, closing.data, closing.length);
}

/* ENDS may be NULL. */
static xml_markup read_section(slice bytes, size_t at, xml_section section, xml_section_ends *ends) {
    slice closing = sections[section].closing;
    size_t from = min_size(at + sections[section].opening.length, bytes.length);
    size_t resume = from;
    const uint8_t *found = NULL;
    if (ends != NULL && from < ends->to[section]) {
        size_t before = min_size(max_size(from, ends->from[section] + closing.length), bytes.length);
        found = find_closing(bytes.data + from, before - from, closing);
        resume = min_size(ends->to[section], bytes.length);
    }
    found = found != NULL ? found : find_closing(bytes.data + resume, bytes.length - resume, closing);
    if (found != NULL) {
        return (xml_markup){XML_OTHER, section, .end = (size_t)(found - bytes.data) + closing.length};
    }
    if (ends != NULL && bytes.length - from >= closing.length) {
        ends->from[section] = from;
        ends->to[section] = max_size(ends->to[section], bytes.length - closing.length);
    }
    return (xml_markup){XML_UNCLOSED, section, .end = bytes.length, .fault = sections[section].fault};
}

bool xml_section_holds_opening(xml_section section, slice markup) {
    slice opening = sections[section].opening;
    const uint8_t *end = markup.data + markup.length - sections[section].closing.length;
    /* Its second byte is the rarer in text. */
    for (const uint8_t *at = markup.data + opening.length;
         (at = memchr(at, opening.data[1], (size_t)(end - at))) != NULL; at++) {
        if (at[-1] == '<' && (size_t)(end - at) >= opening.length - 1 &&
            memcmp(at - 1, opening.data, opening.length) == 0) {
            return true;
        }
    }
    return false;
}

/* What a DOCTYPE holds in brackets is markup like any other, and the ]> after that is text. */
static xml_markup read_declaration(slice bytes, size_t at) {
    while (at < bytes.length && bytes.data[at] != '>' && bytes.data[at] != '[') {
        at = is_quote(bytes.data[at]) ? after_quoted(bytes, at) : at + 1;
    }
    return at < bytes.length
               ? (xml_markup){.kind = XML_OTHER, .end = at + 1}
               : (xml_markup){.kind = XML_UNCLOSED, .end = at, .fault = "declaration is not closed"};
}

/* Also if the bytes end within OPENING. */
static bool opens_with(slice bytes, size_t at, slice opening) {
    return memcmp(bytes.data + at, opening.data, min_size(opening.length, bytes.length - at)) == 0;
}

xml_markup xml_read_markup_again(slice bytes, size_t at, xml_section_ends *ends) {
    uint8_t second = at + 1 < bytes.length ? bytes.data[at + 1] : '_';
    if (xml_starts_name(second) || second == '/') {
        return second == '/' ? read_tag(bytes, at + 2, XML_END_TAG) : read_tag(bytes, at + 1, XML_START_TAG);
    }
    if (second == '?') {
        return read_section(bytes, at, XML_INSTRUCTION, ends);
    }
    if (second != '!') {
        return (xml_markup){.kind = XML_TEXT, .end = at + 1};
    }
    if (opens_with(bytes, at, sections[XML_COMMENT].opening)) {
        return read_section(bytes, at, XML_COMMENT, ends);
    }
    if (opens_with(bytes, at, sections[XML_CDATA].opening)) {
        return read_section(bytes, at, XML_CDATA, ends);
    }
    return read_declaration(bytes, at + 2);
}
