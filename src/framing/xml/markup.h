/* The one reading of XML markup, shared by the framing and by whatever follows the tags between records. */
#ifndef RECUT_FRAMING_XML_MARKUP_H
#define RECUT_FRAMING_XML_MARKUP_H

#include "base/ascii.h"

typedef enum {
    XML_TEXT, /* the < starts no markup */
    XML_START_TAG,
    XML_EMPTY_TAG,
    XML_END_TAG,
    XML_OTHER,    /* a comment, CDATA section, instruction or declaration; a DOCTYPE ends at its [ */
    XML_UNCLOSED, /* the bytes end inside it */
    XML_BROKEN
} xml_kind;

/* Markup that runs to a closing string, whatever it holds. */
typedef enum { XML_NO_SECTION, XML_COMMENT, XML_CDATA, XML_INSTRUCTION, XML_SECTIONS } xml_section;

typedef struct {
    xml_kind kind;
    xml_section section;
    size_t end;        /* after it; if it is broken, at the fault */
    slice name;        /* of a tag, even one that is unclosed or broken */
    const char *fault; /* if it is unclosed or broken */
} xml_markup;

/* For each kind of section, bytes of one window in which its closing string does not start. All zeros at
 * first. */
typedef struct {
    size_t from[XML_SECTIONS], to[XML_SECTIONS];
} xml_section_ends;

/* Reads what starts with the < at BYTES.data[AT]. Sections that are never closed share one search, which ENDS
 * keeps unless it is NULL. */
xml_markup xml_read_markup_again(slice bytes, size_t at, xml_section_ends *ends);

static inline xml_markup xml_read_markup(slice bytes, size_t at) {
    return xml_read_markup_again(bytes, at, NULL);
}

/* Whether the closed SECTION holds the opening of another of its kind, as it would if its own end were lost.
 */
bool xml_section_holds_opening(xml_section section, slice markup);

static inline bool xml_starts_name(uint8_t byte) {
    return is_letter(byte) || byte == '_' || byte == ':' || byte >= 0x80;
}

/* Under any prefix, if WANTED has none. */
static inline bool xml_name_matches(slice wanted, slice name) {
    if (name.length < wanted.length) {
        return false;
    }
    size_t prefix = name.length - wanted.length;
    return name.data[prefix] == wanted.data[0] && (prefix == 0 || name.data[prefix - 1] == ':') &&
           memcmp(name.data + prefix, wanted.data, wanted.length) == 0 &&
           (prefix == 0 || memchr(wanted.data, ':', wanted.length) == NULL);
}

#endif
