/* Options set by name: the one parser behind flags, Python keywords, Hadoop properties and Spark options. */
#ifndef RECUT_OPTIONS_OPTIONS_H
#define RECUT_OPTIONS_OPTIONS_H

#include "base/bytes.h"
#include "base/cancel_token.h"
#include "base/progress.h"
#include "base/warning.h"

enum { LONGEST_DELIMITER = 1024 };

/* Text is unset while its data is NULL; once set, a NUL follows its length. Numbers are 0 until set, unless
 * said otherwise. Each value is checked alone here; whoever uses several checks that they fit together. */
struct recut_options {
    uint64_t lines, bytes;
    buffer record_delimiter, path, start, xml;
    bool exact, json, json_values, csv, fastq, fasta;
    bool header, no_header, row_names;
    bool allow_nan;
    buffer comment, null;
    bool unescape;
    uint64_t columns;
    buffer sep, quote, escape, quote_escape;

    uint64_t skip;
    buffer encoding;
    uint64_t max_record; /* 64M until set */
    buffer rejects;

    buffer as, fields, join, with;
    buffer output, compress;

    buffer types, decimal_mark, thousands, date_format;

    uint64_t jobs, memory; /* read through options_threads and options_memory */
    uint64_t split_size;   /* 32M until set */
    buffer tmp;
    bool quiet;

    buffer map, combine, reduce;
    uint64_t reducers; /* 1 until set */

    warning_handler warnings;
    recut_spelling spelling;
    const struct adviser *adviser; /* gives the hints of reader/hints.h; or NULL */
    const cancel_token *cancel;    /* borrowed, or NULL */
    progress *progress;            /* likewise */
};

/* The text of an option as a string, or NULL if it is unset. */
static inline const char *option_string(const buffer *text) {
    return (const char *)text->data;
}

/* ORIGINAL may be NULL for the defaults. */
recut_status options_copy(const recut_options *original, recut_options **copy, recut_error *err);

bool options_has_name(const char *name);

typedef enum { OPTION_SWITCH, OPTION_NUMBER, OPTION_SIZE, OPTION_TEXT, OPTION_ESCAPED_TEXT } option_kind;

/* OPTION_TEXT if there is no such option. */
option_kind options_kind(const char *name);

/* As recut_options_set, but the message is not yet spelled. */
recut_status options_set(recut_options *options, const char *name, const char *value, recut_error *err);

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

size_t options_threads(const recut_options *options);
uint64_t options_memory(const recut_options *options);
const char *options_tmp(const recut_options *options);

/* A note that has no row yet. */
void options_hint(const recut_options *options, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
