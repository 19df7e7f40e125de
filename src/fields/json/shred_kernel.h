/* As field_syntax.shred, for JSON. */
#ifndef RECUT_FIELDS_JSON_SHRED_KERNEL_H
#define RECUT_FIELDS_JSON_SHRED_KERNEL_H

#include "fields/syntax.h"

typedef bool shred_json_kernel(shredder *s, slice record);
DECLARE_KERNEL(shred_json);

#endif
