/* The JSON is valid, so whatever opens also closes, and only a value that is a whole record can reach the
 * record's end unannounced. */
#include "record/lookup_kernel.h"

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

ALWAYS_INLINE const uint8_t *skip_value(const uint8_t *at, const uint8_t *end, bool *escaped) {
    if (*at == '"') {
        return skip_string(at, escaped);
    }
    if ((*at | 0x20) == '{') {
        return skip_container(at);
    }
    for (; at < end; at += BLOCK) {
        block b = block_load(at);
        uint64_t stops = block_below(b, ' ' + 1) | block_match(b, ',') | block_match(block_or(b, 0x20), '}');
        if (stops != 0) {
            return at + min_size(mask_first(stops), (size_t)(end - at));
        }
    }
    return end;
}

/* From a value in a container to the next member or element, or to the closing bracket. */
ALWAYS_INLINE const uint8_t *skip_to_next(const uint8_t *at, const uint8_t *end) {
    bool unused = false;
    at = skip_space(skip_value(at, end, &unused));
    return *at == ',' ? skip_space(at + 1) : at;
}

static const uint8_t *find_member(const uint8_t *at, const uint8_t *end, slice name) {
    for (at = skip_space(at + 1); *at == '"'; at = skip_to_next(at, end)) {
        bool escaped = false;
        const uint8_t *after = skip_string(at, &escaped);
        slice written = {at + 1, (size_t)(after - at) - 2};
        at = skip_space(skip_space(after) + 1);
        if (escaped ? json_string_equals(written, name) : slice_equal(written, name)) {
            return at;
        }
    }
    return NULL;
}

static const uint8_t *find_element(const uint8_t *at, const uint8_t *end, uint32_t index) {
    for (at = skip_space(at + 1); *at != ']' && index > 0; index--) {
        at = skip_to_next(at, end);
    }
    return *at != ']' ? at : NULL;
}

json_value KERNEL(look_up_pointer)(const json_pointer *pointer, slice record) {
    const uint8_t *at = record.data;
    const uint8_t *end = at + record.length;
    for (size_t i = 0; i < pointer->count; i++) {
        const json_step *step = &pointer->steps[i];
        if (*at == '{') {
            at = find_member(at, end, step->name);
        } else {
            at = *at == '[' && step->index != JSON_NO_INDEX ? find_element(at, end, step->index) : NULL;
        }
        if (at == NULL) {
            return (json_value){{NULL, 0}, false};
        }
    }
    json_value found = {{at, 0}, false};
    found.text.length = (size_t)(skip_value(at, end, &found.escaped) - at);
    return found;
}
