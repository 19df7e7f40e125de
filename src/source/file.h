/* Streams of bytes as they are stored: in a file, a pipe or memory. Each borrows what it is given, and its
 * read advances BYTES_READ, which may be NULL. */
#ifndef RECUT_SOURCE_FILE_H
#define RECUT_SOURCE_FILE_H

#include "base/cancel_token.h"
#include "base/path.h"
#include "base/progress.h"
#include "source/stream.h"

/* Standard input that is a regular file is read from its position, which stays where it was. */
recut_status file_open(const char *path, progress *bytes_read, const cancel_token *stopping, stream **opened,
                       recut_error *err);

recut_status file_open_bytes(slice bytes, progress *bytes_read, stream **opened, recut_error *err);

#endif
