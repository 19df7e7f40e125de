/* What a JSON file has where a pointer that matches nothing was meant to lead. */
#ifndef RECUT_INSPECT_DETECT_JSON_PATHS_H
#define RECUT_INSPECT_DETECT_JSON_PATHS_H

#include "framing/framing.h"

/* BYTES start a file in which F's pointer has found no records. Appends a sentence about its first value, or
 * nothing. */
recut_status json_describe_paths(const framing *f, slice bytes, buffer *text, recut_error *err);

#endif
