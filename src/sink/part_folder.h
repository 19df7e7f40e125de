/* An output directory that appears whole or not at all.
 *
 * Parts are written in a stage beside it. One rename, which never replaces anything, publishes them: of two
 * runs that race for a name, one wins and one fails. */
#ifndef RECUT_SINK_PART_FOLDER_H
#define RECUT_SINK_PART_FOLDER_H

#include "sink/sink.h"

typedef struct part_folder part_folder;

/* Refuses a PATH that exists, and makes its parents if need be. Removes what killed runs left for PATH. */
recut_status part_folder_open(const char *path, part_folder **opened, recut_error *err);

/* Creates the file NAME, followed by the codec's suffix. The caller commits the sink before the folder, and
 * frees it. Threads may call this at once. */
recut_status part_folder_add(part_folder *folder, const char *name, codec compression, sink **part,
                             recut_error *err);

/* The same for a file that was added before. The sink goes on at its end. */
recut_status part_folder_resume(part_folder *folder, const char *name, codec compression, sink **part,
                                recut_error *err);

/* Publishes it, unless STOPPING (or NULL) has been cancelled by then. */
recut_status part_folder_commit(part_folder *folder, const cancel_token *stopping, recut_error *err);

/* Leaves no trace of a folder that was not committed. */
void part_folder_free(part_folder *folder);

#endif
