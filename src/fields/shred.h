/* Shredding deals the values of a block of records out to a tree of nodes that is known beforehand, so that
 * they can then be taken a column at a time. It passes over each byte once, however deep that lies.
 *
 * It takes only records that plainly fit the tree. At a doubt, such as a member that comes twice, it
 * refuses the record, which is then for the walk of fields/members.h to judge. */
#ifndef RECUT_FIELDS_SHRED_H
#define RECUT_FIELDS_SHRED_H

#include "base/name_list.h"
#include "fields/syntax.h"
#include "simd/mask.h"

typedef enum {
    SHRED_VALUE,   /* gets fields; text comes decoded and is UTF-8, and the literal null is FIELD_NULL */
    SHRED_SOURCE,  /* gets fields as the walk gives them */
    SHRED_SKIPPED, /* gets nothing */
    SHRED_STRUCT,
    SHRED_LIST /* has one child, for the items. Where names repeat, those are the members of its name */
} shred_role;

/* What a struct or a list has in a row. */
enum {
    SHRED_ABSENT,
    SHRED_NULL,
    SHRED_PRESENT,  /* a list adds the number of its items to this */
    SHRED_MERE_TEXT /* a struct, from an element that has no attribute and no child */
};

static inline uint32_t shred_item_count(uint32_t state) {
    return state > SHRED_PRESENT ? state - SHRED_PRESENT : 0;
}

enum { MOST_SHRED_DEPTH = 64 }; /* of the tree */

typedef struct shred_node shred_node;

/* The last two members that were met at some place. */
typedef struct {
    shred_node *likely, *other;
} shred_forecast;

struct shred_node {
    /* The bytes that led to its value when it was last looked up. The same bytes mean the same member. */
    uint8_t prefix[BLOCK];
    uint64_t prefix_mask;
    size_t prefix_length;
    shred_forecast next;

    shred_role role;
    bool takes_inner_text; /* as #text: that of the element's children too, where it has none of its own */
    /* One for each row. The members of a struct have its rows, and the items of a list have their own. */
    union {
        field *fields;
        uint32_t *states;
    };
    size_t items, room; /* of a list; the items of a record that was refused count too */

    shred_forecast first, first_attribute;
    shred_node *children;
    size_t child_count;
    shred_node *own_text; /* or NULL */
    shred_node **by_name;
    slice name;
    const name_list *names; /* of the children */

    /* The members that are skipped for want of a child have nodes too, so that they can be forecast. */
    shred_node *unknown; /* a hash table, or NULL */
    uint64_t name_hash;  /* of one of those */
};

/* What becomes of a member that no child is named after. With all zeros it is a doubt. */
typedef struct {
    bool are_skipped;
    bool folds_case;
    size_t (*find_xml_alias)(const name_list *names, slice name, bool folds_case); /* or NULL */
} unknown_members;

/* One thread's. Starts as all zeros, and must not move. */
struct shredder {
    shred_node records; /* a list */
    unknown_members unknown;
    size_t cell_bytes, most_cell_bytes;
    buffer text; /* what was decoded; it does not move within a block */
    bool is_out_of_room;
};

/* The caller gives the tree from the top down, starting with the one child of s->records. It sets each
 * child's role, and then calls shred_node_finish on the parent, which borrows the NAMES of the children. */
recut_status shred_node_add_children(shred_node *node, size_t count, recut_error *err);
void shred_node_finish(shred_node *node, const name_list *names);

/* Empties the nodes, for a block of records of up to BYTES in all. Every item has a cell in each of its
 * members, however few it holds, so the cells need a limit. */
recut_status shredder_begin(shredder *s, size_t bytes, size_t most_cell_bytes, recut_error *err);

/* A record may need a copy, its decoded text, and that again for elements that mix text with children. */
static inline size_t shred_text_room(size_t record_bytes) {
    return 4 * record_bytes;
}

/* Adds a row for RECORD, which is expanded. It is copied first unless it LASTS as long as the block. After a
 * refusal the rows before it are sound, but no more may be added. */
static inline bool shredder_add(shredder *s, const framing *f, slice record, bool lasts) {
    if (shred_text_room(record.length) > s->text.capacity - s->text.length) {
        return false;
    }
    if (!lasts) {
        record.data = memcpy(s->text.data + s->text.length, record.data, record.length);
        s->text.length += record.length;
    }
    return f->syntax->shred(f, s, record);
}

/* Of the block, empty ones too. */
size_t shredder_cell_count(const shredder *s);

void shredder_free(shredder *s);

/* The rest is for the syntaxes. */

/* NULL at a doubt. */
shred_node *shred_find_member(const shredder *s, shred_node *parent, slice name, bool is_xml);

/* MEMBER came where FORECAST did not expect it, after PREFIX, which is padded. */
void shred_learn(shred_forecast *forecast, shred_node *member, slice prefix);

bool shred_grow_list(shredder *s, shred_node *list);

/* Sets *ROW to that of a new item. False if there is no room for it. */
ALWAYS_INLINE bool shred_add_item(shredder *s, shred_node *list, size_t *row) {
    if (UNLIKELY(list->items == list->room) && !shred_grow_list(s, list)) {
        return false;
    }
    *row = list->items++;
    return true;
}

#endif
