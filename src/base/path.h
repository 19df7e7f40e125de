/* Paths compared by what they lead to, not by their spelling. */
#ifndef RECUT_BASE_PATH_H
#define RECUT_BASE_PATH_H

#include <stdbool.h>

/* Whether A and B lead to one file, or would once it is created. */
bool path_same_file(const char *a, const char *b);

#endif
