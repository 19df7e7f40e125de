/* For kernels: the values of valid JSON, as fields and as text. */
#ifndef RECUT_FIELDS_JSON_VALUES_H
#define RECUT_FIELDS_JSON_VALUES_H

#include "fields/field.h"
#include "framing/json/escape.h"
#include "framing/json/skip.h"

ALWAYS_INLINE field container_between(const uint8_t *begin, const uint8_t *end) {
    return (field){{begin, (size_t)(end - begin)}, *begin == '{' ? FIELD_OBJECT : FIELD_ARRAY, true};
}

/* Moves *AT past the value that starts there, inside an object or array. */
ALWAYS_INLINE field take_value(const uint8_t **at) {
    const uint8_t *begin = *at;
    if (*begin == '"') {
        bool escaped = false;
        *at = skip_string(begin, &escaped);
        return (field){{begin + 1, (size_t)(*at - begin) - 2}, FIELD_STRING, escaped};
    }
    if ((*begin | 0x20) == '{') {
        *at = skip_container(begin);
        return container_between(begin, *at);
    }
    *at = skip_literal(begin);
    return (field){{begin, (size_t)(*at - begin)}, FIELD_LITERAL, false};
}

typedef struct {
    const uint8_t *quote; /* the closing one */
    uint8_t *out;         /* after the text */
    bool is_utf8;
} decoded_string;

/* AT follows the opening quote. OUT is padded. */
ALWAYS_INLINE decoded_string decode_string(const uint8_t *at, uint8_t *out) {
    bool is_utf8 = true;
    for (;;) {
        block b = block_load(at);
        block_store(out, b);
        uint64_t stops = block_match_either(b, '"', '\\');
        if (stops == 0) {
            at += BLOCK;
            out += BLOCK;
            continue;
        }
        at += mask_first(stops);
        out += mask_first(stops);
        if (*at == '"') {
            return (decoded_string){at, out, is_utf8};
        }
        json_escape escape = json_decode_escape(at, out);
        at += escape.taken;
        out += escape.written;
        is_utf8 &= !escape.is_lone_surrogate;
    }
}

#endif
