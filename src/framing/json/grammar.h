/* RFC 8259, a byte at a time. This defines valid JSON and names its faults; the kernel only goes faster. */
#ifndef RECUT_FRAMING_JSON_GRAMMAR_H
#define RECUT_FRAMING_JSON_GRAMMAR_H

#include "framing/framing.h"

static inline bool json_is_opener(uint8_t byte) {
    return (byte | 0x20) == '{';
}

static inline bool json_is_closer(uint8_t byte) {
    return (byte | 0x20) == '}';
}

/* What cannot start a value. */
static inline bool json_is_punctuation(uint8_t byte) {
    return json_is_closer(byte) || byte == ',' || byte == ':';
}

/* A number or word runs up to one of these. */
static inline bool json_ends_scalar(uint8_t byte) {
    return is_white_space(byte) || json_is_punctuation(byte) || json_is_opener(byte) || byte == '"';
}

static inline size_t json_skip_space(slice bytes, size_t at) {
    while (at < bytes.length && is_white_space(bytes.data[at])) {
        at++;
    }
    return at;
}

typedef enum {
    EXPECT_VALUE,
    EXPECT_FIRST_ELEMENT,
    EXPECT_FIRST_KEY,
    EXPECT_KEY,
    EXPECT_COLON,
    EXPECT_COMMA
} json_expectation;

/* All zeros at the top level. Equal places have equal bytes. */
typedef struct {
    uint32_t expect, depth;
    uint32_t objects[MOST_NESTING / 32]; /* a bit for each open level */
} json_nesting;

static inline bool json_in_object(const json_nesting *n) {
    return n->depth > 0 && (n->objects[(n->depth - 1) / 32] >> (n->depth - 1) % 32 & 1) != 0;
}

extern const char json_too_deep[];

/* Takes a token by its first byte, allowing MOST levels. Returns NULL, or a fault and leaves N as it was. */
const char *json_nesting_take(json_nesting *n, uint8_t byte, size_t most);

/* How far something could be read. */
typedef struct {
    bool whole;        /* it ends at END */
    size_t end;        /* else the fault is there or, with none, the bytes ran out */
    const char *fault; /* or NULL */
} json_extent;

/* Reads on inside a string. If the bytes run out, or STOP is reached, END is between two characters. */
json_extent json_read_string(slice bytes, size_t at, size_t stop);

/* With ALLOW_NAN, it may also be NaN, Infinity or -Infinity. */
json_extent json_read_scalar(slice bytes, size_t at, bool final, bool allow_nan);

/* Reads the value that starts at AT. */
json_extent json_read_value(slice bytes, size_t at, bool final, size_t most_levels, bool allow_nan);

/* Reads a key, which starts at AT, with its colon and value. */
json_extent json_read_member(slice bytes, size_t at, bool final, size_t most_levels, bool allow_nan);

/* The length of the escape that starts with the backslash at BYTES, or 0 if it is invalid. A result above
 * AVAILABLE means that it is valid as far as it goes. */
static inline size_t json_escape_length(const uint8_t *bytes, size_t available) {
    static const bool is_short[256] = {['"'] = true, ['\\'] = true, ['/'] = true, ['b'] = true,
                                       ['f'] = true, ['n'] = true,  ['r'] = true, ['t'] = true};
    if (available < 2 || bytes[1] != 'u') {
        return available < 2 || is_short[bytes[1]] ? 2 : 0;
    }
    bool valid = true;
    for (size_t i = 2; i < min_size(6, available); i++) {
        valid &= ((uint8_t)(bytes[i] - '0') < 10) | ((uint8_t)((bytes[i] | 0x20) - 'a') < 6);
    }
    return valid ? 6 : 0;
}

/* Whether a file in another encoding would have this fault. */
bool json_fault_blames_encoding(const char *fault);

#endif
