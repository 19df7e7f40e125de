/* UTF-8 as RFC 3629 has it: no overlong forms, no surrogates, nothing above U+10FFFF. */
#ifndef RECUT_BASE_UTF8_H
#define RECUT_BASE_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define UTF8_MARK "\xEF\xBB\xBF"

static inline bool utf8_is_continuation(uint8_t byte) {
    return (byte & 0xC0) == 0x80;
}

/* The length of the character at BYTES, or 0 if it is invalid. AVAILABLE is at least 1; a result above it
 * means that the character is valid as far as it goes. */
size_t utf8_character_length(const uint8_t *bytes, size_t available);

/* How many of BYTES are whole, valid characters. */
size_t utf8_valid_length(const void *bytes, size_t length);

bool utf8_is_valid(const void *bytes, size_t length);
bool utf8_is_ascii(const void *bytes, size_t length);

/* Writes the one to four bytes of a code point, and returns their number. */
size_t utf8_put(uint32_t point, uint8_t *out);

#endif
