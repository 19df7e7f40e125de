/* Bytes as an option with escapes takes them, in printable text. */
#ifndef RECUT_BASE_SPELLED_BYTES_H
#define RECUT_BASE_SPELLED_BYTES_H

#include "base/bytes.h"

/* Room for 1,024 bytes; any more are left out. */
typedef struct {
    char text[4 * 1024 + 1];
} spelled_bytes;

spelled_bytes bytes_spelled(slice bytes);

#endif
