/* Text as a JSON string. */
#ifndef RECUT_BASE_JSON_TEXT_H
#define RECUT_BASE_JSON_TEXT_H

#include "base/bytes.h"
#include "base/escape.h"
#include "base/utf8.h"

enum { JSON_LONGEST_ESCAPE = 6 };

/* Writes the quotes too. Only what RFC 8259 demands is escaped: quotes, backslashes and control codes. */
recut_status json_append_string(buffer *out, slice valid_utf8, recut_error *err);

/* Writes one byte of such a string, escaped if it must be, and returns the place after it. */
uint8_t *json_put_byte(uint8_t *out, uint8_t byte);

/* A file's name, say, need not be UTF-8; it is then written as messages show it. It lasts as ESCAPED does. */
#define AS_UTF8(string) (utf8_is_valid(string, strlen(string)) ? (string) : ESCAPED(string))

#endif
