#include "fields/xml/text_kernel.h"

#include "base/platform/byte_order.h"
#include "base/utf8.h"
#include "fields/xml/reference.h"
#include "fields/xml/tags.h"

ALWAYS_INLINE slice rest_of(const xml_decoding *d) {
    return (slice){d->at, (size_t)(d->end - d->at)};
}

/* An ampersand that starts no reference stays as it is typed. */
static bool take_any_reference(xml_decoding *d) {
    slice rest = rest_of(d);
    slice name = xml_entity_name(rest);
    if (name.length == 0) {
        size_t length = 0;
        uint32_t point = starts_with(rest, slice_of("&#")) ? xml_referenced_character(rest, &length) : 0;
        d->out += utf8_put(point != 0 ? point : '&', d->out);
        d->at += point != 0 ? length : 1;
        return true;
    }
    const char *text = xml_predefined_text(name);
    if (text == NULL && (text = xml_html_text(name)) == NULL) {
        return false;
    }
    while (*text != '\0') {
        *d->out++ = (uint8_t)*text++;
    }
    d->at += name.length + strlen("&;");
    return true;
}

/* XML's own five are found with no branch on which one it is: the sum of two letters tells them apart. */
ALWAYS_INLINE bool take_reference(xml_decoding *d) {
    static const struct {
        uint8_t bytes[8], length, meaning;
    } predefined[16] = {[('a' + 'm') % 16] = {"&amp;", 5, '&'},
                        [('l' + 't') % 16] = {"&lt;", 4, '<'},
                        [('g' + 't') % 16] = {"&gt;", 4, '>'},
                        [('q' + 'u') % 16] = {"&quot;", 6, '"'},
                        [('a' + 'p') % 16] = {"&apos;", 6, '\''}};
    size_t which = (size_t)(d->at[1] + d->at[2]) % 16;
    size_t length = predefined[which].length;
    uint64_t wanted = 0;
    uint64_t found = 0;
    memcpy(&wanted, predefined[which].bytes, sizeof wanted);
    memcpy(&found, d->at, sizeof found);
    if (length == 0 || length > rest_of(d).length ||
        (little_endian64(found ^ wanted) & mask_prefix(8 * length)) != 0) {
        xml_decoding copy = *d; /* so that the caller's stays in registers */
        bool is_known = take_any_reference(&copy);
        *d = copy;
        return is_known;
    }
    *d->out++ = predefined[which].meaning;
    d->at += length;
    return true;
}

/* A CR, with any LF after it, becomes REPLACEMENT. */
ALWAYS_INLINE void take_carriage_return(xml_decoding *d, uint8_t replacement) {
    d->at += d->at + 1 < d->end && d->at[1] == '\n' ? 2 : 1;
    *d->out++ = replacement;
}

typedef enum { IN_CONTENT, IN_CDATA, IN_ATTRIBUTE } text_setting;

/* Copies up to the next byte that may not stand for itself. False at the end. */
ALWAYS_INLINE bool copy_plain(xml_decoding *d, text_setting setting) {
    static const uint8_t in_content[16] = {[0] = 1, ['<' % 16] = '<', ['&' % 16] = '&', ['\r'] = '\r'};
    static const uint8_t in_attribute[16] = {
        [0] = 1, ['&' % 16] = '&', ['\t'] = '\t', ['\n'] = '\n', ['\r'] = '\r'};
    for (;; d->at += BLOCK, d->out += BLOCK) {
        block b = block_load(d->at);
        block_store(d->out, b);
        uint64_t found = setting == IN_CDATA
                             ? block_match(b, '\r')
                             : block_match_set(b, setting == IN_CONTENT ? in_content : in_attribute);
        size_t left = rest_of(d).length;
        if (found != 0 || left <= BLOCK) {
            size_t plain = found != 0 ? min_size(mask_first(found), left) : left;
            d->at += plain;
            d->out += plain;
            return plain < left;
        }
    }
}

static xml_decoding past_markup(xml_decoding d) {
    static const char opening[] = "<![CDATA[";
    xml_markup markup = xml_read_markup(rest_of(&d), 0);
    if (markup.kind == XML_TEXT) {
        *d.out++ = '<';
    } else if (markup.kind == XML_OTHER && markup.section == XML_CDATA) {
        xml_decoding inner = {d.at + strlen(opening), d.at + markup.end - strlen("]]>"), d.out};
        while (copy_plain(&inner, IN_CDATA)) {
            take_carriage_return(&inner, '\n');
        }
        d.out = inner.out;
    }
    d.at += markup.end;
    return d;
}

bool KERNEL(decode_xml_content)(xml_decoding *decoding, bool stops_at_tag) {
    xml_decoding d = *decoding;
    bool is_known = true;
    while (is_known && copy_plain(&d, IN_CONTENT)) {
        if (*d.at == '&') {
            is_known = take_reference(&d);
        } else if (*d.at == '\r') {
            take_carriage_return(&d, '\n');
        } else if (stops_at_tag && starts_tag(d.at)) {
            break;
        } else {
            d = past_markup(d);
        }
    }
    *decoding = d;
    return is_known;
}

/* In an attribute, XML reads a tab or a line end as a space. */
bool KERNEL(decode_xml_attribute)(xml_decoding *decoding) {
    xml_decoding d = *decoding;
    bool is_known = true;
    while (is_known && copy_plain(&d, IN_ATTRIBUTE)) {
        if (*d.at == '&') {
            is_known = take_reference(&d);
        } else if (*d.at == '\r') {
            take_carriage_return(&d, ' ');
        } else {
            d.at++;
            *d.out++ = ' ';
        }
    }
    *decoding = d;
    return is_known;
}
