/* PCRE2 patterns. They match bytes, unless the pattern itself holds UTF-8 beyond ASCII or starts with (*UTF):
 * then they match characters, and invalid UTF-8 in the subject matches nothing. One that only speaks of such
 * characters, as \p{Han} does, matches characters in a subject that is UTF-8, and bytes in any other. */
#ifndef RECUT_BASE_REGEX_H
#define RECUT_BASE_REGEX_H

#include "base/bytes.h"

typedef struct regex regex;             /* threads may share it */
typedef struct regex_match regex_match; /* working memory and the last match: one thread at a time */

enum {
    REGEX_CASELESS = 1,
    REGEX_LITERAL = 2,
    REGEX_EACH_LINE = 4,
    REGEX_CHARACTERS = 8 /* in a subject that is UTF-8, whatever the pattern speaks of */
};

recut_status regex_compile(slice pattern, unsigned flags, regex **compiled, recut_error *err);
void regex_free(regex *r);

/* Whether it is of the last kind, whose way of matching follows the subject. */
bool regex_follows_the_text(const regex *r);

/* Whether it matches characters, in a subject that is UTF-8. */
bool regex_reads_characters(const regex *r);

/* Marks the bytes that a non-empty subject can start with and still match. */
void regex_first_bytes(const regex *r, bool possible[256]);

/* Returns RECUT_OK for a match, RECUT_END for none, or RECUT_LIMIT with a text that names no place.
 * *MATCH starts as NULL and is made on first use. SUBJECT lies in a buffer: the JIT reads whole words. */
recut_status regex_search(const regex *r, slice subject, regex_match **match, recut_error *err);

/* After a match: the first group if the pattern has one (empty if it took no part), else the whole match. */
slice regex_capture(const regex *r, const regex_match *match, slice subject);

/* After a match: the group NUMBER, which has a name. Its data is NULL if it took no part. */
slice regex_group(const regex_match *match, size_t number, slice subject);

/* Groups count from 1. A name lasts as long as R; it is NULL for a group without one. */
size_t regex_group_count(const regex *r);
const char *regex_group_name(const regex *r, size_t number);

void regex_match_free(regex_match *match);

#endif
