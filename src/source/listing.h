/* The files that a list of inputs stands for. */
#ifndef RECUT_SOURCE_LISTING_H
#define RECUT_SOURCE_LISTING_H

#include "options/options.h"
#include "source/hidden_name.h"
#include "source/zip_archive.h"

typedef struct {
    char **paths; /* "-" is standard input */
    size_t count;
    uint64_t stored_bytes; /* in all of them; 0 if one is a pipe */
    zip_set *archives;     /* these two are NULL if no file is a member of one */
    zip_member *members;   /* one for each path */
} listing;

static inline bool name_is_dots(const char *name) {
    return strcmp(name, ".") == 0 || strcmp(name, "..") == 0;
}

/* The paths in one directory, in byte order. *ENTRIES starts as zeros; free it even after a failure. */
recut_status listing_of_directory(const char *path, bool with_hidden, listing *entries, recut_error *err);

/* Directories are walked in byte order of names, leaving out the ignored ones. Any other that starts with _
 * is a failure, unless it holds nothing or is also named as an input or an output. A zip archive stands for
 * its members. No inputs at all stand for standard input. */
recut_status listing_make(const recut_options *options, const char *const *inputs, size_t input_count,
                          listing *files, recut_error *err);

/* Walks a directory as Hadoop does: every hidden name is left out, and an archive is one file. */
recut_status listing_as_hadoop(const char *directory, listing *files, recut_error *err);

/* Opens the stored bytes of a file, as file_open does. They borrow FILES. */
recut_status listing_open(const listing *files, size_t index, progress *bytes_read,
                          const cancel_token *stopping, stream **opened, recut_error *err);

/* For inputs that are not in the file system. Free *FILES even after a failure. */
recut_status listing_of_names(const char *const *names, size_t count, listing *files, recut_error *err);

/* Fails if writing PATH, which OPTION names, would replace one of the files. */
recut_status listing_refuse_overwrite(const listing *files, const char *path, const char *option,
                                      recut_error *err);

/* Safe on all zeros and after a failure. */
void listing_free(listing *files);

#endif
