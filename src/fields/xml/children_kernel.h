/* The attributes and then the child elements of an XML element. */
#ifndef RECUT_FIELDS_XML_CHILDREN_KERNEL_H
#define RECUT_FIELDS_XML_CHILDREN_KERNEL_H

#include "fields/syntax.h"

typedef bool next_xml_child_kernel(child_walk *walk, child_field *child);
DECLARE_KERNEL(next_xml_child);

/* As field_syntax.simplify. */
typedef field simplify_xml_field_kernel(field which);
DECLARE_KERNEL(simplify_xml_field);

#endif
