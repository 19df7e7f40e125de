/* The members of zip archives, as files whose paths lead through them: a.zip/b.csv. */
#ifndef RECUT_SOURCE_ZIP_ARCHIVE_H
#define RECUT_SOURCE_ZIP_ARCHIVE_H

#include "base/progress.h"
#include "source/stream.h"

bool is_named_as_zip(const char *path);

/* How much of PATH names a zip archive, which is known by its first bytes. That is all of it for an archive,
 * less for a member or a folder in one, and 0 for anything else. */
size_t zip_archive_length(const char *path);

/* The archives of one listing. The latest that was used stays open, since opening one reads its whole
 * directory. Any other is opened again, and must then be the file that was listed. Threads may share it. */
typedef struct zip_set zip_set;

typedef struct {
    struct zip_archive *archive; /* NULL for a file that is no member */
    uint64_t index;
    uint64_t size; /* as the archive states it, decompressed */
} zip_member;

typedef struct {
    recut_status (*take)(void *context, const char *path, zip_member member, uint64_t stored_bytes,
                         recut_error *err);
    void *context;
} zip_member_taker;

/* Gives the members that PATH stands for, in the archive's order. Folders, links and hidden names are left
 * out. Fails if there are none, or if any could not be read. ENCODING, or NULL, is that of the names that
 * declare none. *SET starts as NULL; free it even after a failure. */
recut_status zip_list(zip_set **set, const char *path, const char *encoding, zip_member_taker taker,
                      recut_error *err);

/* The stream borrows PATH and the member's set, and has no read_at. Its read advances BYTES_READ, which may
 * be NULL. */
recut_status zip_open_member(zip_member member, const char *path, progress *bytes_read, stream **opened,
                             recut_error *err);

/* SET may be NULL. */
void zip_set_free(zip_set *set);

#endif
