/* Text that is said to be UTF-8 needs no converting, only checking, so it keeps its random access. */
#ifndef RECUT_SOURCE_UTF8_CHECK_H
#define RECUT_SOURCE_UTF8_CHECK_H

#include "source/stream.h"

/* Puts a stream with check_text on top of *S, which has read_at; after a failure *S is as it was. It borrows
 * ENCODING, as the user spelled it, and NAME. */
recut_status utf8_check_push(stream **s, const char *encoding, const char *name, recut_error *err);

#endif
