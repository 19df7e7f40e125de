/* One key, as it is typed. */
#ifndef RECUT_RECORD_KEY_H
#define RECUT_RECORD_KEY_H

#include "fields/syntax.h"

typedef enum { KEY_COLUMN, KEY_HEADER_NAME, KEY_PATH, KEY_ROOT, KEY_PATTERN, KEY_NAMED_GROUP } key_kind;

typedef struct {
    key_kind kind;
    slice typed;      /* all of it, which names a column or member outright wherever one is called so */
    slice alias;      /* NAME in NAME=KEY, or empty */
    const char *text; /* less that, and less a sort's suffix */
    const char *name; /* of its column, unless a header or an alias names that */
    size_t number;    /* of the column, from 0; of the path's last node; or of the group */
    regex *pattern;   /* for a header name: that name in any case. Only the first named group has it */
    field_path path;
    size_t levels_up;                 /* above an item, where the path starts */
    const uint8_t *mark;              /* in TYPED: syntax that a member's name could hold too; or NULL */
    recut_error *fault;               /* why it can only be a header's name; or NULL */
    bool is_list;                     /* it takes all its matches */
    bool takes_name;                  /* of the record or parent at which its empty path starts */
    bool must_match;                  /* its pattern parses the record */
    bool has_order, numeric, reverse; /* from a suffix such as :nr */
} record_key;

#define KEY_NAME_PREFIX "name:"
#define KEY_ROOT_PREFIX "$/"
#define KEY_OWN_NAME "#key"

/* KEY has its text, as typed and less an alias and a suffix. Free it even after a failure. */
recut_status key_parse(const framing *f, record_key *key, recut_error *err);

void key_free(record_key *key);

/* KEY is a list. */
static inline size_t key_steps_before_wildcard(const record_key *key) {
    size_t steps = 0;
    while (!key->path.steps.items[steps].takes_all) {
        steps++;
    }
    return steps;
}

/* What to try when no record has KEY. */
const char *key_advice(const record_key *key, const framing *f);

#define ORDER_SUFFIX_ADVICE ":n and :r go only with the keys of a list in sort; for one key, use -n and -r"
bool has_order_suffix(const char *key);

#endif
