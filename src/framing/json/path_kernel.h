/* The records at a path in a valid JSON document. */
#ifndef RECUT_FRAMING_JSON_PATH_KERNEL_H
#define RECUT_FRAMING_JSON_PATH_KERNEL_H

#include "framing/framing.h"
#include "framing/json/pointer.h"

typedef struct {
    const uint8_t *window;
    span *next; /* has room for a record in every two bytes */
    bool takes_members;
    bool has_path;
} path_findings;

/* Adds the records at PATH in the object or array at AT: the elements of an array, or any other value whole;
 * or else the members of an object. */
typedef void find_at_json_path_kernel(const uint8_t *at, const json_pointer *path, path_findings *found);
DECLARE_KERNEL(find_at_json_path);

#endif
