/* Keys: a field by number or header name, a JSON Pointer, or what a pattern matches. */
#ifndef RECUT_RECORD_KEY_H
#define RECUT_RECORD_KEY_H

#include "framing/json/pointer.h"
#include "reader/batch.h"

typedef enum { KEY_FIELD, KEY_NAME, KEY_POINTER, KEY_PATTERN } key_kind;

/* Threads may share one. It borrows its text. */
typedef struct {
    key_kind kind;
    const char *text;
    const char *name;
    size_t column; /* from 0 */
    json_pointer pointer;
    regex *pattern; /* for a name: that name in any case */
} record_key;

/* Checks that records of F can have such a key. */
recut_status key_parse(const char *text, const framing *f, record_key *key, recut_error *err);

/* Safe on all zeros and after a failed parse. */
void key_free(record_key *key);

#define KEY_NO_COLUMN SIZE_MAX

/* What one thread needs to find keys. Starts as all zeros. */
typedef struct {
    size_t files_begun; /* 1 more than the ordinal of the file that COLUMN holds for */
    size_t column;
    bool found;          /* some key, in this batch */
    bool is_json_number; /* the last key */
    buffer scratch;
    regex_match *match;
} key_finder;

/* Call it for each batch. */
recut_status key_finder_begin(const record_key *key, const input *in, key_finder *finder, recut_error *err);

/* Returns RECUT_OK, a failure, or RECUT_END and the empty key if the record has none.
 * *VALUE lasts until the next call. */
recut_status key_find(const record_key *key, const batch *b, size_t index, key_finder *finder, slice *value,
                      recut_error *err);

void key_finder_free(key_finder *finder);

/* Searches one record. It is regex_search, but for naming the record's place when PCRE2 gives up. */
recut_status record_search(const regex *pattern, const batch *b, size_t index, regex_match **match,
                           recut_error *err);

#endif
