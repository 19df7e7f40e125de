/* Decompresses a file: every one of its concatenated members. */
#ifndef RECUT_SOURCE_DECOMPRESS_H
#define RECUT_SOURCE_DECOMPRESS_H

#include "source/peek.h"

/* Puts a stream on top of *S, which starts with HEAD and is in HEAD's codec. *S is the caller's to close even
 * after a failure. It borrows NAME. A member's window may be 128M, or the option "memory" if that is more. */
recut_status decompress_push(stream **s, const stream_head *head, const recut_options *options,
                             const char *name, recut_error *err);

#endif
