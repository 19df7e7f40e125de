#include "fields/json/children_kernel.h"

#include "fields/json/values.h"

/* As skip_container, but it looks at each bracket. */
static const uint8_t *note_containers(jump_table *jumps, const uint8_t *at) {
    uint32_t noted[MOST_NESTING];
    string_carries carry = {0};
    noted[0] = jump_table_open(jumps, at++);
    for (size_t depth = 1;; at += BLOCK) {
        bracket_masks brackets = find_brackets(block_load(at), &carry);
        for (uint64_t left = brackets.opens | brackets.closes; left != 0; left &= left - 1) {
            const uint8_t *bracket = at + mask_first(left);
            if ((*bracket | 0x20) == '{') {
                noted[depth++] = jump_table_open(jumps, bracket);
                continue;
            }
            jump_table_close(jumps, noted[--depth], bracket + 1);
            if (depth == 0) {
                return bracket + 1;
            }
        }
    }
}

static field jump_over(jump_table *jumps, const uint8_t **at) {
    const uint8_t *begin = *at;
    const uint8_t *known = jump_table_find(jumps, begin);
    *at = known != NULL ? known : note_containers(jumps, begin);
    return container_between(begin, *at);
}

/* The walk rests on the opening bracket, and then after each value. */
bool KERNEL(next_json_child)(child_walk *walk, child_field *child) {
    const uint8_t *start = walk->parent.raw.data;
    if (walk->parent.kind != FIELD_OBJECT && walk->parent.kind != FIELD_ARRAY) {
        return false;
    }
    const uint8_t *at = start + walk->at;
    field name = {0};
    field value;
    do {
        at = skip_space(at);
        if ((*at | 0x20) == '}' || (*(at = skip_space(at + 1)) | 0x20) == '}') {
            return false;
        }
        if (*start == '{') {
            name = take_value(&at);
            at = skip_colon(at);
        }
        value = walk->jumps != NULL && (*at | 0x20) == '{' ? jump_over(walk->jumps, &at) : take_value(&at);
    } while (*start == '{' && !name.is_encoded && (walk->unwanted_lengths & length_bit(name.raw)) != 0);
    child->name = name;
    child->is_attribute = false;
    child->value = value;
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
