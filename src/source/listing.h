/* The files that a list of inputs stands for. */
#ifndef RECUT_SOURCE_LISTING_H
#define RECUT_SOURCE_LISTING_H

#include "base/bytes.h"

typedef struct {
    char **paths; /* "-" is standard input */
    size_t count;
    uint64_t stored_bytes; /* in all of them; 0 if one is a pipe */
} listing;

/* Directories are walked in byte order of names, leaving out names that start with _ or a dot.
 * No inputs at all stand for standard input. */
recut_status listing_make(const char *const *inputs, size_t input_count, listing *files, recut_error *err);

/* Fails if writing PATH, which OPTION names, would replace one of the files. */
recut_status listing_refuse_overwrite(const listing *files, const char *path, const char *option,
                                      recut_error *err);

/* Safe on all zeros and after a failure. */
void listing_free(listing *files);

#endif
