/* The items at a path in a valid JSON value. */
#ifndef RECUT_FIELDS_JSON_ITEMS_KERNEL_H
#define RECUT_FIELDS_JSON_ITEMS_KERNEL_H

#include "fields/items.h"

typedef recut_status find_json_items_kernel(const field_path *path, field root, item_list *found,
                                            recut_error *err);
DECLARE_KERNEL(find_json_items);

#endif
