/* A list of keys, as --fields, --key, --by and --unique take it. record/selector.h finds them in records. */
#ifndef RECUT_RECORD_KEY_LIST_H
#define RECUT_RECORD_KEY_LIST_H

#include "record/header_lookup.h"
#include "record/path_tree.h"

typedef enum {
    LIST_OF_FIELDS,       /* keys may have aliases */
    LIST_OF_KEYS,         /* text that can be one key is that too */
    LIST_OF_SORT_KEYS,    /* likewise, and keys may have suffixes */
    LIST_OF_SEARCHED_KEYS /* likewise, and it gives matches */
} list_use;

/* Threads may share one. */
typedef struct key_list {
    list_use use;
    ARRAY_OF(record_key) keys;
    size_t count; /* if there is one more key, it is the whole text, which comes first wherever it is found */
    path_tree paths;
    ARRAY_OF(path_tree) parents; /* the paths that start with ../, with ../../ and so on */
    path_tree root_paths;        /* those that start with $/ */
    header_lookup *lookup;
    bool has_columns, has_pattern;
    bool may_fail; /* a record may turn out to be bad */
    /* A key that matches twice, or takes all, is FIELD_MATCHES. Else the first is bad, and the second an
     * array. */
    bool gives_matches;
    bool keeps_elements; /* for a table, which decodes them itself */
    buffer texts;
} key_list;

/* Checks that records of F can have such keys. */
recut_status key_list_parse(const char *text, list_use use, const framing *f, key_list *list,
                            recut_error *err);

static inline bool key_list_has_root_key(const key_list *list) {
    return ARRAY_COUNT(list->root_paths.nodes) > 0;
}

/* Safe on all zeros and after a failed parse. */
void key_list_free(key_list *list);

#endif
