/* The JSON is valid, so whatever opens also closes. */
#include "framing/json/children_kernel.h"

#include "simd/block.h"

ALWAYS_INLINE const uint8_t *skip_space(const uint8_t *at) {
    while (*at <= ' ') {
        uint64_t visible = ~block_below(block_load(at), ' ' + 1);
        at += visible != 0 ? mask_first(visible) : BLOCK;
    }
    return at;
}

/* AT is the opening quote. Returns the place after the closing one. */
ALWAYS_INLINE const uint8_t *skip_string(const uint8_t *at, bool *escaped) {
    uint64_t carry = 0;
    for (at++;; at += BLOCK) {
        block b = block_load(at);
        uint64_t quotes = block_match(b, '"');
        uint64_t backslashes = block_match(b, '\\');
        if (UNLIKELY(((backslashes & mask_before_first(quotes)) | carry) != 0)) {
            *escaped = true;
            quotes &= ~mask_escaped(backslashes, &carry);
        }
        if (quotes != 0) {
            return at + mask_first(quotes) + 1;
        }
    }
}

/* AT is the opening bracket. Setting the bit 0x20 turns square brackets into curly ones. */
static const uint8_t *skip_container(const uint8_t *at) {
    uint64_t escape_carry = 0;
    uint64_t in_string = 0;
    for (size_t depth = 0;; at += BLOCK) {
        block b = block_load(at);
        uint64_t quotes = block_match(b, '"') & ~mask_escaped(block_match(b, '\\'), &escape_carry);
        uint64_t strings = mask_parity(quotes) ^ in_string;
        in_string = 0 - (strings >> 63);
        uint64_t opens = block_match(block_or(b, 0x20), '{') & ~strings;
        uint64_t closes = block_match(block_or(b, 0x20), '}') & ~strings;
        for (; closes != 0; closes &= closes - 1) {
            depth += mask_count(opens & mask_before_first(closes));
            opens &= ~mask_before_first(closes);
            if (--depth == 0) {
                return at + mask_first(closes) + 1;
            }
        }
        depth += mask_count(opens);
    }
}

/* Moves *AT past the value that starts there, inside an object or array. */
ALWAYS_INLINE field take_value(const uint8_t **at) {
    const uint8_t *begin = *at;
    if (*begin == '"') {
        bool escaped = false;
        *at = skip_string(begin, &escaped);
        return (field){{begin + 1, (size_t)(*at - begin) - 2}, FIELD_JSON_STRING, escaped};
    }
    bool is_container = (*begin | 0x20) == '{';
    if (is_container) {
        *at = skip_container(begin);
    }
    for (uint64_t stops = is_container; stops == 0; *at += stops != 0 ? mask_first(stops) : BLOCK) {
        block b = block_load(*at);
        stops = block_below(b, ' ' + 1) | block_match(b, ',') | block_match(block_or(b, 0x20), '}');
    }
    return (field){{begin, (size_t)(*at - begin)}, FIELD_JSON_VALUE, is_container};
}

/* The walk rests on the opening bracket, and then after each value. */
bool KERNEL(next_json_child)(child_walk *walk, child_field *child) {
    const uint8_t *start = walk->parent.raw.data;
    if (walk->parent.kind != FIELD_JSON_VALUE || (*start | 0x20) != '{') {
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

/* AT is an opening bracket, or follows a child. Moves it to the next child, or past the closing bracket. */
ALWAYS_INLINE bool reach_child(const uint8_t **at) {
    const uint8_t *p = skip_space(*at);
    bool closes = (*p | 0x20) == '}' || (*(p = skip_space(p + 1)) | 0x20) == '}';
    *at = p + closes;
    return !closes;
}

ALWAYS_INLINE const uint8_t *take_record(const uint8_t *at, path_findings *found) {
    uint32_t begin = (uint32_t)(at - found->window);
    take_value(&at);
    *found->next++ = (span){begin, (uint32_t)(at - found->window)};
    return at;
}

/* Moves *AT from a member's name to its value. */
ALWAYS_INLINE bool take_name(const uint8_t **at, slice wanted) {
    field name = take_value(at);
    *at = skip_space(skip_space(*at) + 1);
    return UNLIKELY(name.is_encoded) ? json_string_equals(name.raw, wanted) : slice_equal(name.raw, wanted);
}

/* Returns the place after the value at AT. It recurses no deeper than valid JSON nests. */
static const uint8_t *follow_path(const uint8_t *at, json_pointer path, path_findings *found) {
    uint8_t first = *at;
    if (path.count == 0) {
        found->has_path = true;
        if (first != '[') {
            return take_record(at, found);
        }
        while (reach_child(&at)) {
            at = take_record(at, found);
        }
    } else if ((first | 0x20) == '{') {
        for (size_t index = 0; reach_child(&at); index++) {
            if (first == '{' ? take_name(&at, path.steps->name) : index == path.steps->index) {
                at = follow_path(at, (json_pointer){path.steps + 1, path.count - 1}, found);
            } else {
                take_value(&at);
            }
        }
    } else {
        take_value(&at);
    }
    return at;
}

void KERNEL(find_at_json_path)(const uint8_t *at, const json_pointer *path, path_findings *found) {
    follow_path(at, *path, found);
}
