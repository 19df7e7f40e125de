/* Paths as Hadoop takes them: URIs, comma lists and globs. */
#ifndef RECUT_HADOOP_STREAMING_PATHS_H
#define RECUT_HADOOP_STREAMING_PATHS_H

#include "hadoop_streaming/words.h"

/* *PATH is the end of URI, after any file: scheme. Other file systems are refused in the name of OPTION. */
recut_status path_local(const char *option, const char *uri, const char **path, recut_error *err);

/* Adds PATH made absolute, with . and .. resolved as text. */
recut_status path_add_absolute(const char *path, words *paths, recut_error *err);

typedef enum { SUBDIRECTORIES_FAIL, SUBDIRECTORIES_SKIPPED, SUBDIRECTORIES_READ } subdirectory_rule;

/* Adds the files that one value of -input stands for. What is missing or is no file gives RECUT_IO. */
recut_status path_add_inputs(const char *list, subdirectory_rule rule, words *files, recut_error *err);

#endif
