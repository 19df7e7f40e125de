/* Text as a JSON string. */
#ifndef RECUT_BASE_JSON_TEXT_H
#define RECUT_BASE_JSON_TEXT_H

#include "base/bytes.h"

/* Writes the quotes too. Only what RFC 8259 demands is escaped: quotes, backslashes and control codes. */
recut_status json_append_string(buffer *out, slice valid_utf8, recut_error *err);

#endif
