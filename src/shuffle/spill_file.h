/* Temporary bytes that several threads write at once. Linux lets one thread at a time write to a file,
 * wherever in it they write, so the bytes are striped over several files. */
#ifndef RECUT_SHUFFLE_SPILL_FILE_H
#define RECUT_SHUFFLE_SPILL_FILE_H

#include "base/temp_file.h"

enum { SPILL_MOST_FILES = 16 };

typedef struct {
    size_t writers, file_count;
    uint64_t size;
    temp_file files[SPILL_MOST_FILES]; /* each is made when the bytes reach it */
} spill_file;

/* An empty one, for up to WRITERS threads. FOLDER is borrowed. */
spill_file spill_file_in(const char *folder, size_t writers);

/* Appends HEAD and BODY as write_after_turn does. One thread at a time. */
recut_status spill_file_append(spill_file *f, slice head, buffer *body, recut_error *err);

/* Reads exactly LENGTH bytes. Any threads may, once the pools that appended have finished. */
recut_status spill_file_read(const spill_file *f, uint64_t offset, void *bytes, size_t length,
                             recut_error *err);

void spill_file_close(spill_file *f);

#endif
