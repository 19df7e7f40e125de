/* A file that is written out of sight and takes its name in one step. Until then it has no name, so a killed
 * run leaves nothing. Where a file system cannot do that, it lies in a stage, which the next run removes. */
#ifndef RECUT_SINK_STAGED_FILE_H
#define RECUT_SINK_STAGED_FILE_H

#include "base/cancel_token.h"
#include "sink/stage.h"

/* All zeros, like a file that is written directly, has nothing to publish or remove. */
typedef struct {
    buffer target; /* the path, with symbolic links followed */
    bool is_nameless;
    int nameless; /* a descriptor of its own, which keeps the file once the writer's is closed */
    stage stage;
} staged_file;

/* Gives a descriptor to write PATH's new bytes to. Whatever cannot be replaced, such as a device or a named
 * pipe, is opened itself; STOPPING (or NULL) ends the wait for a pipe's reader.
 * Free *STAGED even after a failure. */
recut_status staged_file_open(const char *path, const cancel_token *stopping, staged_file *staged, int *fd,
                              recut_error *err);

/* Returns 0, or -1 with errno set. */
int staged_file_publish(staged_file *staged);

/* Removes all that was not published. */
void staged_file_free(staged_file *staged);

#endif
