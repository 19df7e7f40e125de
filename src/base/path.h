/* The parts of a path, and the file that it leads to. */
#ifndef RECUT_BASE_PATH_H
#define RECUT_BASE_PATH_H

#include <stdbool.h>
#include <string.h>

/* What follows the last slash. Unlike basename, it is the same everywhere, and leaves PATH as it is. */
static inline const char *path_last_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

/* Whether A and B lead to one file, or would once it is created. */
bool path_same_file(const char *a, const char *b);

#endif
