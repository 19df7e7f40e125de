/* The members of a valid JSON object, or the elements of an array. */
#ifndef RECUT_FIELDS_JSON_CHILDREN_KERNEL_H
#define RECUT_FIELDS_JSON_CHILDREN_KERNEL_H

#include "fields/syntax.h"

typedef bool next_json_child_kernel(child_walk *walk, child_field *child);
DECLARE_KERNEL(next_json_child);

/* AT starts the value of a member. Returns the place after it. */
typedef const uint8_t *take_json_value_kernel(const uint8_t *at, field *value);
DECLARE_KERNEL(take_json_value);

/* AT follows an opening quote. Writes the text to OUT, which is padded, and returns its length. */
typedef size_t decode_json_string_kernel(const uint8_t *at, uint8_t *out);
DECLARE_KERNEL(decode_json_string);

/* The bytes from the end of one member's value to the start of the next one's: a comma, a name, a colon and
 * spaces. Records tend to repeat them, and the same bytes mean the same name. All zeros matches nothing. */
typedef struct {
    uint8_t length;
    uint8_t bytes[63];
} member_prefix;

/* WALK has just given VALUE, a member's, and was at FROM before that. */
static inline void member_prefix_learn(member_prefix *prefix, const child_walk *walk, size_t from,
                                       const field *value) {
    const uint8_t *begin = walk->parent.raw.data + from;
    size_t length = (size_t)(value->raw.data - begin) - (value->kind == FIELD_STRING);
    prefix->length = length <= sizeof prefix->bytes ? (uint8_t)length : 0;
    memcpy(prefix->bytes, begin, sizeof prefix->bytes);
}

/* A step of the walk over an object, if its next member has PREFIX. Otherwise it stays where it is. */
static inline bool next_json_member_with(child_walk *walk, const member_prefix *prefix, field *value) {
    const uint8_t *start = walk->parent.raw.data;
    const uint8_t *at = start + walk->at;
    if (prefix->length == 0 || memcmp(at, prefix->bytes, prefix->length) != 0 || at[prefix->length] <= ' ') {
        return false;
    }
    walk->at = (size_t)(take_json_value[walk->framing->isa](at + prefix->length, value) - start);
    return true;
}

#endif
