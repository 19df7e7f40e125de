/* The command line of `mapred streaming`, taken apart as Hadoop's two parsers take it. */
#ifndef RECUT_HADOOP_STREAMING_ARGUMENTS_H
#define RECUT_HADOOP_STREAMING_ARGUMENTS_H

#include "hadoop_streaming/words.h"
#include "options/options.h"

typedef enum {
    /* Generic options, which come first. */
    ARG_D,
    ARG_FILES,
    ARG_ARCHIVES,
    ARG_LIBJARS,
    ARG_CONF,
    ARG_FS,
    ARG_JT,
    ARG_TOKEN_CACHE_FILE,
    /* Streaming's own. */
    ARG_INPUT,
    ARG_OUTPUT,
    ARG_MAPPER,
    ARG_COMBINER,
    ARG_REDUCER,
    ARG_NUM_REDUCE_TASKS,
    ARG_INPUT_FORMAT,
    ARG_OUTPUT_FORMAT,
    ARG_PARTITIONER,
    ARG_INPUT_READER,
    ARG_IO,
    ARG_CMDENV,
    ARG_MAP_DEBUG,
    ARG_REDUCE_DEBUG,
    ARG_FILE,
    ARG_JOBCONF,
    ARG_CACHE_FILE,
    ARG_CACHE_ARCHIVE,
    ARG_DFS,
    ARG_ADDITIONAL_CONF,
    ARG_LAZY_OUTPUT,
    ARG_BACKGROUND,
    ARG_VERBOSE,
    ARG_DEBUG,
    ARG_INFO,
    ARG_HELP,
    ARG_KINDS
} argument_kind;

/* The values of each option, in order; a switch has an empty one. */
typedef struct {
    words values[ARG_KINDS];
} arguments;

/* *PARSED starts as all zeros. Options that cannot be honoured, whatever their value, are refused here.
 * OPTIONS takes the warnings. */
recut_status arguments_parse(const char *const *given, size_t count, const recut_options *options,
                             arguments *parsed, recut_error *err);

/* The value that counts, which is the first, or NULL. */
static inline const char *argument(const arguments *a, argument_kind kind) {
    return words_count(&a->values[kind]) > 0 ? words_array(&a->values[kind])[0] : NULL;
}

void arguments_free(arguments *a);

#endif
