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

extern const char standard_input_name[];

static inline bool is_standard_input(const char *path) {
    return strcmp(path, "-") == 0;
}

/* What messages call PATH, and the way back. Each leaves its own results as they are. */
static inline const char *name_of_path(const char *path) {
    return is_standard_input(path) ? standard_input_name : path;
}

static inline const char *path_of_name(const char *name) {
    return name == standard_input_name ? "-" : name;
}

/* Whether A and B lead to one file, or would once it is created. */
bool path_same_file(const char *a, const char *b);

#endif
