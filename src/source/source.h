/* From a path, or bytes in memory, to the decompressed and decoded stream that is framed. */
#ifndef RECUT_SOURCE_SOURCE_H
#define RECUT_SOURCE_SOURCE_H

#include "options/options.h"
#include "source/listing.h"

/* PATH is "-" for standard input. The stream has read_at only for a regular file whose bytes need neither
 * decompressing nor converting. A wait on a pipe ends with RECUT_CANCELLED once STOPPING (or NULL) is
 * cancelled. read, but not read_at, adds the stored bytes that it takes to the options' progress.
 * The stream borrows all that it is given. A UTF-8 byte-order mark is left in it. */
recut_status source_open(const recut_options *options, const char *path, const cancel_token *stopping,
                         stream **opened, recut_error *err);

/* The same for one of FILES, which may be a member of a zip archive. */
recut_status source_open_listed(const recut_options *options, const listing *files, size_t index,
                                const cancel_token *stopping, stream **opened, recut_error *err);

recut_status source_open_bytes(const recut_options *options, const char *name, slice bytes, stream **opened,
                               recut_error *err);

/* The same for stored bytes from elsewhere, which *S holds and has not read. After a failure they are closed
 * and *S is NULL. */
recut_status source_open_stream(const recut_options *options, const char *name, stream **s, recut_error *err);

/* From now on, when a stage of a pool of THREADS reads S, idle threads decode ahead of it until STOPPING (or
 * NULL) is cancelled. What is read stays the same. S is not to be restarted afterwards. */
recut_status source_decode_ahead(stream *s, const recut_options *options, size_t threads,
                                 const cancel_token *stopping, recut_error *err);

/* Fails if the stored bytes of S have been written over since it was opened. */
recut_status source_check_not_overwritten(stream *s, const char *name, recut_error *err);

/* For S that has been read to its end: does the same, and warns of signs that data is missing. */
recut_status source_check_at_end(stream *s, const recut_options *options, const char *name, recut_error *err);

#endif
