/* Turns text in another encoding into UTF-8. */
#ifndef RECUT_SOURCE_TRANSCODE_H
#define RECUT_SOURCE_TRANSCODE_H

#include "base/progress.h"
#include "source/encoding_name.h"
#include "source/stream.h"

/* Appends all of BYTES to TEXT, if they are valid. */
recut_status transcode_whole(iconv_t converter, slice bytes, buffer *text, bool *is_valid, recut_error *err);

/* Puts a stream on top of *S, which is the caller's to close even after a failure. The first MARK_LENGTH
 * bytes are dropped. It borrows ENCODING, NAME and BYTES_READ, which may be NULL. */
recut_status transcode_push(stream **s, const char *encoding, size_t mark_length, const char *name,
                            progress *bytes_read, recut_error *err);

/* Whether a few BYTES, on their own, give the EXPECTED text. */
bool transcode_reads_as(iconv_t converter, slice bytes, const char *expected);

/* An encoding has many names. Under any of them, it reads its own MARK as U+FEFF or as nothing. */
recut_status transcode_reads_as_mark(const char *encoding, slice mark, bool *fits, recut_error *err);

/* Describes BYTES, which cannot be decoded and lie at these offsets. */
recut_status transcode_fail(const char *name, const char *encoding, uint64_t decoded, uint64_t stored,
                            slice bytes, bool is_cut_off, recut_error *err);

#endif
