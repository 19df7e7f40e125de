/* The members of a valid JSON object, or the elements of an array. */
#ifndef RECUT_FRAMING_JSON_CHILDREN_KERNEL_H
#define RECUT_FRAMING_JSON_CHILDREN_KERNEL_H

#include "framing/fields.h"

typedef bool next_json_child_kernel(child_walk *walk, child_field *child);
DECLARE_KERNEL(next_json_child);

#endif
