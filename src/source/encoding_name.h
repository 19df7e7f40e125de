/* The names of encodings: iconv's, and Python's for the same ones. */
#ifndef RECUT_SOURCE_ENCODING_NAME_H
#define RECUT_SOURCE_ENCODING_NAME_H

#include "base/bytes.h"

#include <iconv.h>

/* From ENCODING to UTF-8. A suffix such as //IGNORE is refused, since it would lose text without a word. */
recut_status encoding_open_converter(const char *encoding, iconv_t *converter, recut_error *err);

/* The other way. */
recut_status encoding_open_encoder(const char *encoding, iconv_t *converter, recut_error *err);

/* "UTF-16" or "UTF-32" if ENCODING is one of those and names no byte order; else NULL. */
const char *encoding_without_byte_order(const char *encoding);

#endif
