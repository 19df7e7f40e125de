/* The one reading of XML markup, shared by the framing and by whatever follows the tags between records. */
#ifndef RECUT_FRAMING_XML_MARKUP_H
#define RECUT_FRAMING_XML_MARKUP_H

#include "base/bytes.h"

typedef enum {
    XML_TEXT, /* the < starts no markup */
    XML_START_TAG,
    XML_EMPTY_TAG,
    XML_END_TAG,
    XML_OTHER,    /* a comment, CDATA section, instruction or declaration; a DOCTYPE ends at its [ */
    XML_UNCLOSED, /* the bytes end inside it */
    XML_BROKEN
} xml_kind;

typedef struct {
    xml_kind kind;
    size_t end;        /* after it; if it is broken, at the fault */
    slice name;        /* of a tag, even one that is unclosed or broken */
    const char *fault; /* if it is unclosed or broken */
} xml_markup;

/* Reads what starts with the < at BYTES.data[AT]. */
xml_markup xml_read_markup(slice bytes, size_t at);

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
