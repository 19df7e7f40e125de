/* Passes over the tags inside a record, most of which cannot bear on where it ends. */
#ifndef RECUT_FRAMING_XML_TAGS_KERNEL_H
#define RECUT_FRAMING_XML_TAGS_KERNEL_H

#include "framing/xml/names.h"

/* AT is in no markup. Returns the first < from there on that may start a namesake of the records, or anything
 * but a plainly sound tag; else the length of the bytes. */
typedef size_t pass_plain_tags_kernel(slice bytes, size_t at, const xml_setup *names);
DECLARE_KERNEL(pass_plain_tags);

#endif
