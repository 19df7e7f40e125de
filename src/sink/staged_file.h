/* A file that is written out of sight and takes its name in one step. */
#ifndef RECUT_SINK_STAGED_FILE_H
#define RECUT_SINK_STAGED_FILE_H

#include "base/bytes.h"

/* Strings. All zeros, like a file that is written directly, has nothing to publish or remove. */
typedef struct {
    buffer target; /* the path, with symbolic links followed */
    buffer folder; /* private, beside the target; empty until it exists */
    buffer file;   /* in the folder */
} staged_file;

/* Gives a descriptor to write PATH's new bytes to. Whatever cannot be replaced, such as a device or a named
 * pipe, is opened itself. Free *STAGED even after a failure. */
recut_status staged_file_open(const char *path, staged_file *staged, int *fd, recut_error *err);

/* Returns 0, or -1 with errno set. */
int staged_file_publish(staged_file *staged);

/* Removes all that was not published. */
void staged_file_free(staged_file *staged);

#endif
