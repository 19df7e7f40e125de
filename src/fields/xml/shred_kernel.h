/* As field_syntax.shred, for XML. */
#ifndef RECUT_FIELDS_XML_SHRED_KERNEL_H
#define RECUT_FIELDS_XML_SHRED_KERNEL_H

#include "fields/syntax.h"

typedef bool shred_xml_kernel(shredder *s, slice record);
DECLARE_KERNEL(shred_xml);

#endif
