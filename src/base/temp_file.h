/* Private temporary files. Each has lost its random name before it is used, so nothing is left behind
 * however the process ends. */
#ifndef RECUT_BASE_TEMP_FILE_H
#define RECUT_BASE_TEMP_FILE_H

#include "base/bytes.h"

/* Starts as zeros but for the folder; the file is made by the first append. One thread at a time may
 * append, and any number may read what was appended before. */
typedef struct {
    const char *folder; /* borrowed */
    bool is_open;
    int fd;
    uint64_t size;
} temp_file;

/* A failure names the folder and --tmp. */
recut_status temp_file_append(temp_file *f, const void *bytes, size_t length, recut_error *err);

/* Instead of appending: makes the file unless it is open, and then any threads write where they choose. */
recut_status temp_file_create(temp_file *f, recut_error *err);
recut_status temp_file_write(const temp_file *f, uint64_t offset, slice bytes, recut_error *err);

/* Reads exactly LENGTH bytes. */
recut_status temp_file_read(const temp_file *f, uint64_t offset, void *bytes, size_t length,
                            recut_error *err);

/* Gives back the space and leaves F empty, ready for another append. Safe on all zeros. */
void temp_file_close(temp_file *f);

#endif
