#include "base/path.h"

#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char standard_input_name[] = "standard input";

/* Of missing folders and dangling links. */
enum { MOST_STEPS = 40 };

static bool join(char joined[PATH_MAX], const char *folder, const char *name) {
    return snprintf(joined, PATH_MAX, "%s/%s", name[0] == '/' ? "" : folder, name) < PATH_MAX;
}

/* As realpath, but the end of PATH need not exist. */
static bool resolve(const char *path, char resolved[PATH_MAX], int *steps) {
    if (realpath(path, resolved) != NULL) {
        return true;
    }
    char text[PATH_MAX];
    char folder[PATH_MAX];
    if (++*steps > MOST_STEPS || !join(text, ".", path) || !resolve(dirname(text), folder, steps) ||
        !join(text, ".", path) || !join(resolved, folder, basename(text))) {
        return false;
    }
    char link[PATH_MAX] = "";
    return readlink(resolved, link, sizeof link - 1) < 0 ||
           (join(text, folder, link) && resolve(text, resolved, steps));
}

bool path_same_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    if (stat(a, &first) == 0 && stat(b, &second) == 0) {
        return first.st_dev == second.st_dev && first.st_ino == second.st_ino;
    }
    char resolved[2][PATH_MAX];
    return resolve(a, resolved[0], &(int){0}) && resolve(b, resolved[1], &(int){0}) &&
           strcmp(resolved[0], resolved[1]) == 0;
}
