/* Classes of ASCII bytes, whatever the locale. */
#ifndef RECUT_BASE_ASCII_H
#define RECUT_BASE_ASCII_H

#include "base/bytes.h"

static inline bool is_letter(uint8_t byte) {
    return (uint8_t)((byte | 0x20) - 'a') < 26;
}

/* Unlike strcasecmp, these hold I and i equal in a process whose locale is Turkish. */
static inline bool starts_in_any_case(slice text, slice start) {
    bool is_equal = text.length >= start.length;
    for (size_t i = 0; is_equal && i < start.length; i++) {
        is_equal = ascii_lower(text.data[i]) == ascii_lower(start.data[i]);
    }
    return is_equal;
}

static inline bool equal_in_any_case(slice a, slice b) {
    return a.length == b.length && starts_in_any_case(a, b);
}

static inline bool is_word_in_any_case(const char *text, const char *word) {
    return equal_in_any_case(slice_of(text), slice_of(word));
}

static inline bool is_one_of(uint8_t byte, const char *set) {
    return byte != 0 && strchr(set, byte) != NULL;
}

static inline bool is_control_code(uint8_t byte) {
    return (byte < ' ' && byte != '\t' && !is_line_end(byte)) || byte == 0x7F;
}

/* ASCII that is no letter, digit, space, double quote or line end. */
static inline bool is_symbol(uint8_t byte) {
    return byte < 0x80 && !is_letter(byte) && !is_digit(byte) && !is_one_of(byte, " \"\r\n");
}

#endif
