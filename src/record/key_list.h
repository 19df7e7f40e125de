/* A list of keys, as --fields, --key, --by and --unique take it. record/selector.h finds them in records. */
#ifndef RECUT_RECORD_KEY_LIST_H
#define RECUT_RECORD_KEY_LIST_H

#include "fields/syntax.h"

typedef enum { KEY_COLUMN, KEY_HEADER_NAME, KEY_PATH, KEY_PATTERN, KEY_NAMED_GROUP } key_kind;

typedef struct {
    key_kind kind;
    const char *text; /* as it was typed, less a sort's suffix */
    const char *name; /* of its column, unless a header names that */
    size_t number;    /* of the column, from 0; of the path's last node; or of the group */
    regex *pattern;   /* for a header name: that name in any case. Only the first named group has it */
    field_path path;
    bool has_order, numeric, reverse; /* from a suffix such as :nr */
} record_key;

/* The paths of all keys, merged so that one walk finds them. Node 0 is the record, and stands for none below.
 */
typedef struct {
    path_step step;
    size_t first_child, next_sibling;
    /* Its children are hashed by name, so that many keys cost no more for each member than a few. */
    size_t first_bucket, bucket_mask;
    size_t next_in_bucket;
} path_node;

/* Threads may share one. */
typedef struct {
    ARRAY_OF(record_key) keys;
    size_t count; /* if there is one more key, it is the whole text, which comes first wherever it is found */
    ARRAY_OF(path_node) nodes;
    ARRAY_OF(size_t) buckets; /* the first node in each */
    bool has_columns, has_pattern;
    bool may_fail; /* a record may turn out to be malformed */
    buffer texts;
} key_list;

typedef enum {
    LIST_OF_FIELDS,   /* a pattern gives a key for each named group */
    LIST_OF_KEYS,     /* text that can be one key is that too */
    LIST_OF_SORT_KEYS /* likewise, and keys may have suffixes */
} list_use;

/* Checks that records of F can have such keys. */
recut_status key_list_parse(const char *text, list_use use, const framing *f, key_list *list,
                            recut_error *err);

/* The bucket below PARENT that holds every step that NAME might match. */
size_t path_bucket(const path_node *parent, const field_syntax *syntax, slice name);

/* What to try when no record has KEY. */
const char *key_advice(const record_key *key, const framing *f);

/* Safe on all zeros and after a failed parse. */
void key_list_free(key_list *list);

#define ORDER_SUFFIX_ADVICE ":n and :r go only with the keys of a list in sort; for one key, use -n and -r"
bool has_order_suffix(const char *key);
slice without_outer_spaces(slice text);

#endif
