/* Writes out a record's declared entities and default attributes, so that no walk need know of a DTD. An
 * entity may hold elements, which then are children like any other. */
#ifndef RECUT_FIELDS_XML_EXPAND_H
#define RECUT_FIELDS_XML_EXPAND_H

#include "fields/xml/dtd.h"

/* Leaves *RECORD alone, or replaces it by what ROOM then holds. As in any record, every tag and quote in that
 * closes. Fails with RECUT_BAD_RECORD, in a text that names no place. */
recut_status xml_expand(const xml_dtd *dtd, slice *record, buffer *room, recut_error *err);

#endif
