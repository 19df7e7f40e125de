/* The table of verbs. Each is carried out by its own file in verbs/. */
#ifndef RECUT_CLI_VERBS_H
#define RECUT_CLI_VERBS_H

#include "base/error.h"

typedef enum {
    VERB_INSPECT,
    VERB_COUNT,
    VERB_CAT,
    VERB_GREP,
    VERB_SORT,
    VERB_SCHEMA,
    VERB_TABLES,
    VERB_CHECK,
    VERB_SPLIT,
    VERB_INDEX,
    VERB_RUN,
    VERB_STREAMING,
    VERB_KINDS
} verb_id;

typedef struct invocation invocation;

/* A verb releases all that it holds before it returns. Its caller prints the failure, if there is one. */
typedef recut_status verb_function(invocation *call, recut_error *err);

verb_function verb_inspect, verb_count, verb_cat, verb_grep, verb_sort, verb_schema, verb_tables, verb_check,
    verb_split, verb_index, verb_run, verb_streaming;

typedef struct {
    const char *name;
    verb_function *run;
    const char *operands; /* what follows the options in its usage line */
    const char *summary;
    const char *details;  /* lines of at most 80 columns */
    const char *examples; /* likewise, one on each */
} verb;

extern const verb verbs[VERB_KINDS];

#endif
