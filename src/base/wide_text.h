/* Recognises UTF-16 and UTF-32 that lack a byte-order mark, so that a message can name them. */
#ifndef RECUT_BASE_WIDE_TEXT_H
#define RECUT_BASE_WIDE_TEXT_H

#include "base/bytes.h"

enum { WIDE_TEXT_SAMPLE = 1024 };

/* Such as "utf-16le", or NULL. It looks at the first WIDE_TEXT_SAMPLE bytes of a file, and names nothing
 * unless they hold a NUL. */
const char *wide_text_encoding(slice start);

#endif
