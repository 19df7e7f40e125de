/* The one table of flags, which the parser, the help, the man page and the completions all read. */
#ifndef RECUT_CLI_FLAGS_H
#define RECUT_CLI_FLAGS_H

#include "verbs.h"

#include <stdbool.h>
#include <string.h>

/* In the order of the help. */
typedef enum {
    FLAG_BY,
    FLAG_RANGE,
    FLAG_INVERT_MATCH,
    FLAG_IGNORE_CASE,
    FLAG_FIXED_STRINGS,
    FLAG_COUNT,
    FLAG_GREP_KEY,
    FLAG_KEY,
    FLAG_NUMERIC_SORT,
    FLAG_REVERSE,
    FLAG_SORT_UNIQUE,
    FLAG_CHECK_COLUMNS,
    FLAG_CHECK_UNIQUE,
    FLAG_PARTS,
    FLAG_RECORDS,
    FLAG_SIZE,
    FLAG_MAP,
    FLAG_COMBINE,
    FLAG_REDUCE,
    FLAG_REDUCERS,
    FLAG_ENGINE,
    FLAG_FILE,

    FLAG_LINES,
    FLAG_RECORD_DELIMITER,
    FLAG_BYTES,
    FLAG_JSON,
    FLAG_JSON_VALUES,
    FLAG_PATH,
    FLAG_CSV,
    FLAG_START,
    FLAG_XML,
    FLAG_FASTQ,
    FLAG_FASTA,

    FLAG_EXACT,
    FLAG_SEP,
    FLAG_QUOTE,
    FLAG_ESCAPE,
    FLAG_QUOTE_ESCAPE,
    FLAG_HEADER,
    FLAG_NO_HEADER,
    FLAG_ROW_NAMES,
    FLAG_COMMENT,
    FLAG_ALLOW_NAN,
    FLAG_UNESCAPE,
    FLAG_NULL,
    FLAG_COLUMNS,
    FLAG_SKIP,
    FLAG_ENCODING,
    FLAG_MAX_RECORD,
    FLAG_REJECTS,

    FLAG_FIELDS,
    FLAG_AS,
    FLAG_INSPECT_AS,
    FLAG_JOIN,
    FLAG_WITH,
    FLAG_OUTPUT,
    FLAG_GREP_OUTPUT,
    FLAG_OUTPUT_FOLDER,
    FLAG_COMPRESS,

    FLAG_JOBS,
    FLAG_SPLIT_SIZE,
    FLAG_MEMORY,
    FLAG_TMP,
    FLAG_QUIET,
    FLAG_HELP,
    FLAG_KINDS
} flag_id;

typedef enum { GROUP_VERB, GROUP_FRAMING, GROUP_INPUT, GROUP_OUTPUT, GROUP_RUNNING, GROUP_KINDS } flag_group;

/* A flag whose name is that of a library option sets that option. Rows may share a name if no verb takes
 * more than one of them. */
typedef struct {
    const char *name;
    char letter;       /* or 0 */
    const char *value; /* its placeholder, of which FILE and DIR are completed as such; NULL for a switch */
    flag_group group;
    unsigned verbs;      /* a bit for each verb_id that takes it */
    const char *help;    /* at most 50 columns */
    const char *choices; /* values for a shell to offer, between spaces; or NULL */
} flag;

extern const flag flags[FLAG_KINDS];
extern const char *const flag_group_titles[GROUP_KINDS];

static inline bool flag_applies(const flag *f, verb_id which) {
    return (f->verbs >> which & 1) != 0;
}

static inline bool flag_takes(const flag *f, const char *placeholder) {
    return f->value != NULL && strcmp(f->value, placeholder) == 0;
}

typedef struct {
    char text[32];
} flag_spelling;

/* Such as "-j, --jobs". */
flag_spelling flag_spelled(const flag *f);

#endif
