/* Options set by name: the one parser behind flags, Python keywords, Hadoop properties and Spark options. */
#ifndef RECUT_OPTIONS_OPTIONS_H
#define RECUT_OPTIONS_OPTIONS_H

#include "base/bytes.h"
#include "base/cancel_token.h"
#include "base/progress.h"
#include "base/warning.h"
#include "options/sampled_names.h"

enum { LONGEST_DELIMITER = 1024 };

/* Text is unset while its data is NULL; once set, a NUL follows its length. Numbers are 0 until set, unless
 * options.c has a default. Adding to a list joins its items with a comma, or with LIST_SEPARATOR where an
 * item may hold commas. */
typedef enum {
    OPTION_SWITCH,
    OPTION_NUMBER,
    OPTION_SIZE,
    OPTION_TEXT,
    OPTION_ESCAPED_TEXT,
    OPTION_COMMA_LIST,
    OPTION_LIST
} option_kind;

#define LIST_SEPARATOR "\x1f"

typedef bool option_of_SWITCH;
typedef uint64_t option_of_NUMBER, option_of_SIZE;
typedef buffer option_of_TEXT, option_of_ESCAPED_TEXT, option_of_COMMA_LIST, option_of_LIST;

/* What an option bears on. Whatever is opened with options names the scopes that it heeds, and refuses the
 * rest. */
typedef enum {
    SCOPE_FRAMING = 1 << 0, /* chooses one */
    SCOPE_DIALECT = 1 << 1, /* describes the files of that framing */
    SCOPE_INPUT = 1 << 2,
    SCOPE_BAD_RECORDS = 1 << 3,
    SCOPE_FIELDS = 1 << 4,
    SCOPE_FORM = 1 << 5,
    SCOPE_TYPES = 1 << 6,
    SCOPE_NUMBERS = 1 << 7,
    SCOPE_OUTPUT = 1 << 8,
    SCOPE_PARTS = 1 << 9,
    SCOPE_JOB = 1 << 10,
    SCOPE_RUNNING = 1 << 11,
    SCOPE_SCHEMA = 1 << 12, /* apart from the types, since Spark has schemas of its own */
    SCOPE_ITEMS = 1 << 13,

    SCOPES_OF_READING = SCOPE_FRAMING | SCOPE_DIALECT | SCOPE_INPUT | SCOPE_BAD_RECORDS | SCOPE_RUNNING,
    SCOPES_OF_RECORDS = SCOPES_OF_READING | SCOPE_ITEMS | SCOPE_FIELDS | SCOPE_FORM,
    SCOPES_OF_TABLES =
        SCOPES_OF_READING | SCOPE_ITEMS | SCOPE_FIELDS | SCOPE_TYPES | SCOPE_NUMBERS | SCOPE_SCHEMA,
    SCOPES_OF_JOBS = SCOPES_OF_RECORDS | SCOPE_OUTPUT | SCOPE_PARTS | SCOPE_JOB
} option_scope;

/* Each value is checked alone here; whoever uses several checks that they fit together. */
struct recut_options { // NOLINT(clang-analyzer-optin.performance.Padding): the rows are in the help's order
#define OPTION_ROW(member, name, kind, ...) option_of_##kind member;
#include "options/option_table.h"
#undef OPTION_ROW
    bool header_is_false; /* so NO_HEADER is set, until "header" is set again */
    bool only_checks;     /* no record is handed on, so a file that belies its name is only a warning */
    sampled_names outer_elements;

    warning_handler warnings;
    recut_spelling spelling;
    const struct adviser *adviser;         /* gives the hints of reader/hints.h; or NULL */
    const struct header_rule *header_rule; /* of framing/header/read.h; borrowed, or NULL */
    const cancel_token *cancel;            /* borrowed, or NULL */
    progress *progress;                    /* likewise */
};

/* The text of an option as a string, or NULL if it is unset. */
static inline const char *option_string(const buffer *text) {
    return (const char *)text->data;
}

/* ORIGINAL may be NULL for the defaults. */
recut_status options_copy(const recut_options *original, recut_options **copy, recut_error *err);

/* 0 if there is no such option. */
option_scope options_scope(const char *name);

/* OPTION_TEXT if there is no such option. */
option_kind options_kind(const char *name);

/* As recut_options_set and recut_options_add, but a message is not yet spelled. */
recut_status options_set(recut_options *options, const char *name, const char *value, recut_error *err);
recut_status options_add(recut_options *options, const char *name, const char *value, recut_error *err);

/* Fails if an option outside SCOPES is set. USER is what would ignore it, such as "a table". */
recut_status options_check_scope(const recut_options *options, unsigned scopes, const char *user,
                                 recut_error *err);

/* Takes the next item of an OPTION_LIST from *REST, which starts as the whole option. */
static inline bool option_list_next(slice *rest, slice *item) {
    if (rest->data == NULL) {
        return false;
    }
    const uint8_t *end = memchr(rest->data, LIST_SEPARATOR[0], rest->length);
    *item = (slice){rest->data, end != NULL ? (size_t)(end - rest->data) : rest->length};
    *rest = end != NULL ? (slice){end + 1, rest->length - item->length - 1} : (slice){0};
    return true;
}

static inline bool option_list_has(const buffer *list, slice text) {
    bool found = false;
    for (slice rest = buffer_slice(list), item; !found && option_list_next(&rest, &item);) {
        found = slice_equal(text, item);
    }
    return found;
}

/* A switch is the number 0 or 1. The data of TEXT is NULL unless the option is text, and set. */
typedef struct {
    slice text;
    uint64_t number;
    bool is_switch;
    bool takes_escapes; /* TEXT has had them replaced */
} option_value;

/* NAME is that of an option. */
option_value options_value(const recut_options *options, const char *name);

/* For an option that has no default. */
static inline bool options_is_set(const recut_options *options, const char *name) {
    option_value value = options_value(options, name);
    return value.text.data != NULL || value.number != 0;
}

/* Whether the input is data in which no byte has a meaning: nothing is decoded, dropped or added. */
static inline bool options_reads_binary(const recut_options *options) {
    return options->bytes != 0;
}

/* Such records may be those of any format, unless they have fields. */
static inline bool options_reads_opaque_records(const recut_options *options) {
    return options_reads_binary(options) && options->widths.data == NULL;
}

size_t options_threads(const recut_options *options);
uint64_t options_memory(const recut_options *options);
const char *options_tmp(const recut_options *options);

#endif
