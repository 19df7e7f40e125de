/* Takes logfmt apart. fields/logfmt/tokens.h has its grammar. */
#ifndef RECUT_FIELDS_LOGFMT_PAIRS_KERNEL_H
#define RECUT_FIELDS_LOGFMT_PAIRS_KERNEL_H

#include "fields/syntax.h"

typedef enum {
    TOKEN_NONE,
    TOKEN_WORD,
    TOKEN_BARE_KEY,
    TOKEN_PAIR,
    /* These are pairs too, but make their record bad. */
    TOKEN_UNCLOSED,
    TOKEN_CLOSED_EARLY
} logfmt_token_kind;

typedef enum { LINE_IS_NEW, LINE_OF_PAIRS, LINE_OF_WORDS } logfmt_line;

typedef struct {
    logfmt_token_kind kind;
    bool is_quoted, has_escapes;
    size_t begin, end;
    slice key, value; /* without their quotes */
} logfmt_token;

/* The first token from AT on. TEXT is padded, and *LINE starts as LINE_IS_NEW. */
typedef logfmt_token next_logfmt_token_kernel(slice text, size_t at, logfmt_line *line);
DECLARE_KERNEL(next_logfmt_token);

/* Whether it is plain to see that no token makes the record bad. */
typedef bool has_plain_quotes_kernel(slice record);
DECLARE_KERNEL(has_plain_quotes);

/* These two are as the members of field_syntax. A field that is encoded is a whole pair, for its value; or
 * else a whole record, for its words. */
typedef bool next_logfmt_child_kernel(child_walk *walk, child_field *child);
DECLARE_KERNEL(next_logfmt_child);

typedef bool shred_logfmt_kernel(const framing *f, shredder *s, slice record);
DECLARE_KERNEL(shred_logfmt);

#endif
