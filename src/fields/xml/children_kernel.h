/* The attributes and then the child elements of an XML element. */
#ifndef RECUT_FIELDS_XML_CHILDREN_KERNEL_H
#define RECUT_FIELDS_XML_CHILDREN_KERNEL_H

#include "fields/syntax.h"

typedef bool next_xml_child_kernel(child_walk *walk, child_field *child);
DECLARE_KERNEL(next_xml_child);

/* The first <, & or CR from AT on, or END. */
typedef const uint8_t *find_xml_special_kernel(const uint8_t *at, const uint8_t *end);
DECLARE_KERNEL(find_xml_special);

#endif
