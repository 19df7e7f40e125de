/* One zip archive, and libzip's handle on it. */
#ifndef RECUT_SOURCE_ZIP_FILE_H
#define RECUT_SOURCE_ZIP_FILE_H

#include "source/file_facts.h"
#include "source/libzip.h"
#include "source/zip_archive.h"
#include "source/zip_bounds.h"

#include <pthread.h>

typedef struct zip_archive {
    zip_set *set;
    struct zip_archive *next;
    file_facts facts; /* as it was listed */
    zip_bounds bounds;

    zip_t *handle; /* NULL while it is closed */
    int fd;
    size_t users;
    uint64_t position; /* libzip's, within the bounds */
    zip_error_t failure;
    char path[];
} zip_archive;

struct zip_set {
    pthread_mutex_t lock; /* held over every use of a handle, once the listing is made */
    zip_archive *first;
    zip_archive *latest; /* which counts as one of its users */
};

/* Puts the archives in the file at PATH, of LENGTH bytes, at the front of the set, in their order. */
recut_status zip_set_add(zip_set **set, const char *path, size_t length, recut_error *err);

/* Opens A if need be, and makes it the latest. To keep it open beyond that, count another user. */
recut_status zip_archive_use(zip_archive *a, recut_error *err);

/* Drops a user. A may be NULL. */
void zip_archive_release(zip_archive *a);

/* Says that PATH, in the open archive A, is damaged; or that A has changed, if that would explain it.
 * REASON is NULL if its directory is at fault. */
recut_status zip_archive_fail(const zip_archive *a, const char *path, const char *reason, recut_error *err);

#endif
