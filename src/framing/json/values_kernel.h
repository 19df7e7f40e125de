/* JSON values that follow one another, at the top level or in a container, each checked in full. */
#ifndef RECUT_FRAMING_JSON_VALUES_KERNEL_H
#define RECUT_FRAMING_JSON_VALUES_KERNEL_H

#include "framing/span_writer.h"

typedef enum {
    AMONG_VALUES,
    AMONG_VALUES_BUT_ARRAYS, /* it stops at an array */
    AMONG_ELEMENTS,          /* commas divide them, and it stops at the ] */
    AMONG_MEMBERS            /* likewise up to the }, and each begins at its key */
} json_setting;

typedef kernel_outcome find_json_values_kernel(const kernel_run *run, json_setting setting,
                                               size_t most_levels);
DECLARE_KERNEL(find_json_values);

#endif
