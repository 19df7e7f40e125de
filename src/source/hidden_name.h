/* The names in a directory or a zip archive that hold no data. */
#ifndef RECUT_SOURCE_HIDDEN_NAME_H
#define RECUT_SOURCE_HIDDEN_NAME_H

#include "base/bytes.h"

/* Whether NAME starts with a dot, or is one that a tool leaves beside the data, such as _SUCCESS. */
bool name_is_ignored(slice name);

/* Hadoop's wider rule. */
static inline bool name_is_hidden(const char *name) {
    return name[0] == '_' || name[0] == '.';
}

#endif
