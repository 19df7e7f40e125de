#include "fields/json/children_kernel.h"

#include "framing/json/skip.h"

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
        return (field){{begin, (size_t)(*at - begin)}, *begin == '{' ? FIELD_OBJECT : FIELD_ARRAY, true};
    }
    *at = skip_literal(begin);
    return (field){{begin, (size_t)(*at - begin)}, FIELD_LITERAL, false};
}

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
