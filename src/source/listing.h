/* The files that a list of inputs stands for. */
#ifndef RECUT_SOURCE_LISTING_H
#define RECUT_SOURCE_LISTING_H

#include "base/bytes.h"

typedef struct {
    char **paths; /* "-" is standard input */
    size_t count;
    uint64_t stored_bytes; /* in all of them; 0 if one is a pipe */
} listing;

static inline bool name_is_hidden(const char *name) {
    return name[0] == '_' || name[0] == '.';
}

static inline bool name_is_dots(const char *name) {
    return strcmp(name, ".") == 0 || strcmp(name, "..") == 0;
}

/* The paths in one directory, in byte order. *ENTRIES starts as zeros; free it even after a failure. */
recut_status listing_of_directory(const char *path, bool with_hidden, listing *entries, recut_error *err);

/* Directories are walked in byte order of names, leaving out hidden ones. A zip archive stands for its
 * members. No inputs at all stand for standard input. */
recut_status listing_make(const char *const *inputs, size_t input_count, listing *files, recut_error *err);

/* For inputs that are not in the file system. Free *FILES even after a failure. */
recut_status listing_of_names(const char *const *names, size_t count, listing *files, recut_error *err);

/* Fails if writing PATH, which OPTION names, would replace one of the files. */
recut_status listing_refuse_overwrite(const listing *files, const char *path, const char *option,
                                      recut_error *err);

/* Safe on all zeros and after a failure. */
void listing_free(listing *files);

#endif
