/* JSON Pointers (RFC 6901), and the text of JSON strings, which their steps are compared with. */
#ifndef RECUT_FRAMING_JSON_POINTER_H
#define RECUT_FRAMING_JSON_POINTER_H

#include "base/bytes.h"

#define JSON_NO_INDEX UINT32_MAX

typedef struct {
    slice name;
    uint32_t index; /* the name as an array index, or JSON_NO_INDEX */
} json_step;

/* All zeros points at the whole value. */
typedef struct {
    json_step *steps;
    size_t count;
} json_pointer;

recut_status json_pointer_parse(const char *text, json_pointer *pointer, recut_error *err);
void json_pointer_free(json_pointer *pointer);

/* RAW is what stands between the quotes of a valid string. A lone surrogate becomes its three-byte form, so
 * that different strings stay different. OUT has room for RAW; returns the length written. */
size_t json_string_decode(slice raw, uint8_t *out);

bool json_string_equals(slice raw, slice text);

#endif
