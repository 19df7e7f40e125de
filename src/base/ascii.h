/* Classes of ASCII bytes, whatever the locale. */
#ifndef RECUT_BASE_ASCII_H
#define RECUT_BASE_ASCII_H

#include "base/bytes.h"

static inline bool is_letter(uint8_t byte) {
    return (uint8_t)((byte | 0x20) - 'a') < 26;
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
