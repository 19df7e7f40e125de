/* The elements at a path in an XML record. */
#ifndef RECUT_FIELDS_XML_ITEMS_H
#define RECUT_FIELDS_XML_ITEMS_H

#include "fields/items.h"

/* As field_syntax.find_items. */
recut_status xml_find_items(const framing *f, const field_path *path, field root, field as_text,
                            item_list *found, recut_error *err);

#endif
