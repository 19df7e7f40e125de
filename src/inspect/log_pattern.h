/* A pattern for --fields that takes the entries of a common log apart. It is only offered to a person. */
#ifndef RECUT_INSPECT_LOG_PATTERN_H
#define RECUT_INSPECT_LOG_PATTERN_H

#include "inspect/inspect.h"

/* Appends all the options as words for a shell, each after a space; or nothing, if the first candidate's
 * records have no layout that it knows. */
recut_status inspection_append_log_options(const inspection *result, const char *name, buffer *out,
                                           recut_error *err);

#endif
