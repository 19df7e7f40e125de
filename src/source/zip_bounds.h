/* Where the archives in a zip file lie. There are several if they were joined with cat, and libzip would then
 * read only one. */
#ifndef RECUT_SOURCE_ZIP_BOUNDS_H
#define RECUT_SOURCE_ZIP_BOUNDS_H

#include "base/bytes.h"

#define ZIP_MEMBER_MAGIC "PK\3\4"

typedef struct {
    uint64_t begin, end;
} zip_bounds;

/* Finds the last archive in the first BEFORE bytes of FD. Its end is 0 if there is none, or if the start of
 * another follows it. PATH is for messages. */
recut_status zip_bounds_find(int fd, const char *path, uint64_t before, zip_bounds *found, recut_error *err);

#endif
