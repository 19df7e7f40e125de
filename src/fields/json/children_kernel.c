#include "fields/json/children_kernel.h"

#include "fields/json/values.h"

/* The walk rests on the opening bracket, and then after each value. */
bool KERNEL(next_json_child)(child_walk *walk, child_field *child) {
    const uint8_t *start = walk->parent.raw.data;
    if (walk->parent.kind != FIELD_OBJECT && walk->parent.kind != FIELD_ARRAY) {
        return false;
    }
    const uint8_t *at = skip_space(start + walk->at);
    if ((*at | 0x20) == '}' || (*(at = skip_space(at + 1)) | 0x20) == '}') {
        return false;
    }
    child->name = (field){0};
    child->is_attribute = false;
    if (*start == '{') {
        child->name = take_value(&at);
        at = skip_space(skip_space(at) + 1);
    }
    child->value = take_value(&at);
    walk->at = (size_t)(at - start);
    return true;
}

const uint8_t *KERNEL(take_json_value)(const uint8_t *at, field *value) {
    *value = take_value(&at);
    return at;
}

size_t KERNEL(decode_json_string)(const uint8_t *at, uint8_t *out) {
    return (size_t)(decode_string(at, out).out - out);
}
