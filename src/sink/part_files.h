/* The files of a folder that grow in turns. Each is open only while it is written to, so their number does
 * not depend on the descriptors that the process may have. */
#ifndef RECUT_SINK_PART_FILES_H
#define RECUT_SINK_PART_FILES_H

#include "base/name_list.h"
#include "sink/part_folder.h"

/* All of it is borrowed. */
typedef struct {
    part_folder *folder;
    const name_list *stems;
    const char *extension; /* with its dot */
    codec compression;     /* of a kind whose streams may follow one another in a file */
    const cancel_token *stopping;
} part_files;

/* Creates them empty. */
recut_status part_files_create(const part_files *files, recut_error *err);

/* What is written to *OUT goes at the end of file INDEX. Give *OUT to sink_suspend. */
recut_status part_files_resume(const part_files *files, size_t index, sink **out, recut_error *err);

/* Readies them for part_folder_commit. */
recut_status part_files_sync(const part_files *files, recut_error *err);

#endif
