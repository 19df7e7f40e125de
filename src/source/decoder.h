/* Turns text in another encoding into UTF-8. */
#ifndef RECUT_SOURCE_DECODER_H
#define RECUT_SOURCE_DECODER_H

#include "source/signature.h"
#include "source/stream.h"

/* Puts a stream on top of *S if ENCODING (the option, or NULL) or the byte-order mark in HEAD calls for one.
 * Marks other than UTF-8's are dropped. After a failure *S is as it was. It borrows ENCODING and NAME. */
recut_status decoder_push(stream **s, const char *encoding, slice head, const char *name, recut_error *err);

#endif
