/* The members of a zip archive, as files whose paths lead through it: a.zip/b.csv. */
#ifndef RECUT_SOURCE_ZIP_ARCHIVE_H
#define RECUT_SOURCE_ZIP_ARCHIVE_H

#include "base/progress.h"
#include "source/stream.h"

bool is_named_as_zip(const char *path);

/* How much of PATH names a zip archive, which is known by its first bytes. That is all of it for an archive,
 * less for a member or a folder in one, and 0 for anything else. */
size_t zip_archive_length(const char *path);

typedef recut_status zip_member_taker(void *context, const char *path, uint64_t stored_bytes,
                                      recut_error *err);

/* Gives the members that PATH stands for, in the archive's order. Folders, links and hidden names are left
 * out. Fails if there are none, or if any could not be read. */
recut_status zip_list(const char *path, zip_member_taker *take, void *context, recut_error *err);

/* The stream borrows PATH, and has no read_at. Its read advances BYTES_READ, which may be NULL. */
recut_status zip_open_member(const char *path, progress *bytes_read, stream **opened, recut_error *err);

/* The last archive that was listed or read stays open for its next member, until this is called. */
void zip_forget(void);

#endif
