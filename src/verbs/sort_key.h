/* What sort does whatever it writes: it finds each record's key, and gives the shuffle's values in order. */
#ifndef RECUT_VERBS_SORT_KEY_H
#define RECUT_VERBS_SORT_KEY_H

#include "fields/columns.h"
#include "verbs/keyed.h"
#include "verbs/number.h"
#include "verbs/output_buffer.h"

typedef struct {
    const sort_request *request;
    number_marks marks;
    bool key_holds_text; /* so the value is the terminator alone */
    slice terminator;
} sort_order;

/* Its owner frees COLUMNS. */
typedef struct {
    keyed_scratch keyed;
    field_list columns;
} sort_key_scratch;

typedef struct {
    slice bytes;      /* they last until the next call with the scratch */
    bool is_complete; /* no part is missing or null */
} sort_key;

/* COMPACT is a JSON record without its white space, if the caller has that, and else zeros. */
recut_status sort_key_of(const sort_order *s, const batch *b, size_t index, slice compact,
                         sort_key_scratch *scratch, sort_key *key, recut_error *err);

/* With -u the shuffle gives pairs, and each value opens with one of these, unless the key holds the text. */
enum { LACKS_KEY, HAS_KEY };

/* Finishes the shuffle. Each text that OUT gets holds whole values. */
recut_status sort_write(const sort_order *s, shuffle *sorted, output_buffer *out, recut_error *err);

#endif
