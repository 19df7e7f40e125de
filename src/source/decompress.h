/* Decompresses a file: every one of its concatenated members. */
#ifndef RECUT_SOURCE_DECOMPRESS_H
#define RECUT_SOURCE_DECOMPRESS_H

#include "codec/codec.h"
#include "source/stream.h"

/* Puts a stream on top of *S, which starts with FORMAT; after a failure *S is as it was. It borrows NAME.
 * A member's window may be 128M, or MEMORY if that is more. */
recut_status decompress_push(stream **s, codec format, const char *name, uint64_t memory, recut_error *err);

#endif
