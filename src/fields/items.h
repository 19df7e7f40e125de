/* The items that the option "each" finds within records, and what lies around them. Places are offsets into
 * the bytes of one scan. */
#ifndef RECUT_FIELDS_ITEMS_H
#define RECUT_FIELDS_ITEMS_H

#include "fields/syntax.h"

typedef enum {
    HOLDER_RECORD,
    HOLDER_PARENT, /* an object or element, which ../ reaches */
    HOLDER_MEMBER  /* of any name, with that name and its value */
} holder_kind;

/* A part of a record that has items within it. */
typedef struct {
    span bytes;
    uint32_t outer; /* the holder around it; a record has none */
    holder_kind kind;
} item_holder;

/* How far records have followed a path, in steps. */
typedef struct {
    size_t matched;
    size_t opened; /* up to a * that met an array or object, if only an empty one */
} path_reach;

/* Starts as all zeros. */
struct item_list {
    ARRAY_OF(span) spans;          /* of the items; but in a batch, which has those, of the records */
    size_t sound_records;          /* those of the records that no validator has refused */
    ARRAY_OF(item_holder) holders; /* in the order of their beginnings, the outer first */
    path_reach reach;

    /* While they are found. */
    const uint8_t *bytes;
    uint32_t open; /* the innermost holder */
    buffer scratch;
};

static inline recut_status items_add(item_list *l, const uint8_t *begin, const uint8_t *end,
                                     recut_error *err) {
    return ARRAY_APPEND(l->spans, (&(span){(uint32_t)(begin - l->bytes), (uint32_t)(end - l->bytes)}), err);
}

static inline recut_status items_open_holder(item_list *l, holder_kind kind, const uint8_t *begin,
                                             recut_error *err) {
    const item_holder fresh = {{(uint32_t)(begin - l->bytes), 0}, l->open, kind};
    l->open = (uint32_t)ARRAY_COUNT(l->holders);
    return ARRAY_APPEND(l->holders, &fresh, err);
}

/* One that has no item is dropped. */
static inline void items_close_holder(item_list *l, const uint8_t *end) {
    item_holder *closed = &l->holders.items[l->open];
    const size_t count = ARRAY_COUNT(l->spans);
    if (count == 0 || l->spans.items[count - 1].begin < closed->bytes.begin) {
        l->holders.bytes.length = l->open * sizeof *closed;
    }
    closed->bytes.end = (uint32_t)(end - l->bytes);
    l->open = closed->outer;
}

/* The innermost holder of the item that begins at AT. *HINT starts as 0, and saves the search for items that
 * are asked in order. */
const item_holder *items_holder_at(const item_list *l, size_t at, size_t *hint);

/* The nearest of that KIND from H outwards, or NULL. */
static inline const item_holder *items_nearest(const item_list *l, const item_holder *h, holder_kind kind) {
    while (h->kind != kind && h->kind != HOLDER_RECORD) {
        h = &l->holders.items[h->outer];
    }
    return h->kind == kind ? h : NULL;
}

void items_free(item_list *l);

#endif
