#include "framing/json/path_kernel.h"

#include "framing/json/skip.h"

ALWAYS_INLINE const uint8_t *skip_value(const uint8_t *at) {
    bool escaped = false;
    return *at == '"'            ? skip_string(at, &escaped)
           : (*at | 0x20) == '{' ? skip_container(at)
                                 : skip_literal(at);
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
    at = skip_value(at);
    *found->next++ = (span){begin, (uint32_t)(at - found->window)};
    return at;
}

/* Moves *AT from a member's name to its value. */
ALWAYS_INLINE bool take_name(const uint8_t **at, slice wanted) {
    bool escaped = false;
    const uint8_t *end = skip_string(*at, &escaped);
    slice name = {*at + 1, (size_t)(end - *at) - 2};
    *at = skip_colon(end);
    return UNLIKELY(escaped) ? json_string_equals(name, wanted) : slice_equal(name, wanted);
}

static const uint8_t *take_members(const uint8_t *at, path_findings *found) {
    if (*at != '{') {
        return skip_value(at);
    }
    found->has_path = true;
    while (reach_child(&at)) {
        uint32_t begin = (uint32_t)(at - found->window);
        at = skip_value(skip_colon(skip_value(at)));
        *found->next++ = (span){begin, (uint32_t)(at - found->window)};
    }
    return at;
}

/* Returns the place after the value at AT. It recurses no deeper than valid JSON nests. */
static const uint8_t *follow_path(const uint8_t *at, json_pointer path, path_findings *found) {
    uint8_t first = *at;
    if (path.count == 0 && found->takes_members) {
        at = take_members(at, found);
    } else if (path.count == 0) {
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
                at = skip_value(at);
            }
        }
    } else {
        at = skip_value(at);
    }
    return at;
}

void KERNEL(find_at_json_path)(const uint8_t *at, const json_pointer *path, path_findings *found) {
    follow_path(at, *path, found);
}
