/* The one table of flags, which the parser, the help, the man page and the completions all read. */
#ifndef RECUT_CLI_FLAGS_H
#define RECUT_CLI_FLAGS_H

#include "verbs.h"

#include <stdbool.h>
#include <string.h>

/* The command's own flags, up to FLAG_HELP, and then one for each option of the library. */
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
    FLAG_ENGINE,
    FLAG_FILE,
    FLAG_INSPECT_AS,
    FLAG_GREP_OUTPUT,
    FLAG_FORM_OR_PARQUET,
    FLAG_PARQUET_CODEC,
    FLAG_OUTPUT_FOLDER,
    FLAG_TABLES_FORM,
    FLAG_TABLES_CODEC,
    FLAG_TABLES_FOLDER,
    FLAG_HELP,
#define OPTION_ROW(member, ...) FLAG_OF_##member,
#include "options/option_table.h"
#undef OPTION_ROW
    FLAG_KINDS
} flag_id;

typedef enum {
    GROUP_VERB,
    GROUP_FRAMING,
    GROUP_INPUT,
    GROUP_OUTPUT,
    GROUP_TYPES,
    GROUP_RUNNING,
    GROUP_KINDS
} flag_group;

/* A flag whose name is that of a library option sets that option. Where a verb has its own row of that name,
 * the library's row does not apply to it. */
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

bool flag_applies(const flag *f, verb_id which);

static inline bool flag_takes(const flag *f, const char *placeholder) {
    return f->value != NULL && strcmp(f->value, placeholder) == 0;
}

typedef struct {
    char text[32];
} flag_spelling;

/* Such as "-j, --jobs". */
flag_spelling flag_spelled(const flag *f);

#endif
