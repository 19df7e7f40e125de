/* Follows a JSON Pointer into a record. */
#ifndef RECUT_RECORD_LOOKUP_KERNEL_H
#define RECUT_RECORD_LOOKUP_KERNEL_H

#include "framing/json/pointer.h"
#include "simd/isa.h"

typedef struct {
    slice text;   /* as it is written; its data is NULL if there is no such value */
    bool escaped; /* it is a string that holds a backslash */
} json_value;

/* RECORD is one valid value, in a batch. Of members with one name, the first counts. */
typedef json_value look_up_pointer_kernel(const json_pointer *pointer, slice record);
DECLARE_KERNEL(look_up_pointer);

#endif
