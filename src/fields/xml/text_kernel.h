/* The text of XML elements and attributes. */
#ifndef RECUT_FIELDS_XML_TEXT_KERNEL_H
#define RECUT_FIELDS_XML_TEXT_KERNEL_H

#include "base/bytes.h"
#include "simd/isa.h"

/* OUT is padded, and has the xml_decoded_room of the bytes up to END. */
typedef struct {
    const uint8_t *at, *end;
    uint8_t *out;
} xml_decoding;

static inline size_t xml_decoded_room(size_t length) {
    return length + length / 5;
}

/* Each returns false at the ampersand of an entity that is not known. */

/* All the text, that of the elements in it too; or else up to the first start or end tag. */
typedef bool decode_xml_content_kernel(xml_decoding *d, bool stops_at_tag);
DECLARE_KERNEL(decode_xml_content);

typedef bool decode_xml_attribute_kernel(xml_decoding *d);
DECLARE_KERNEL(decode_xml_attribute);

#endif
