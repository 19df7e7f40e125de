/* What the values seen so far allow a column to be.
 *
 * Evidence only grows: a value adds to what was seen and excluded, and new members go last. So merging is
 * associative, and merging the parts of an input in their order gives the evidence of one sequential reading.
 */
#ifndef RECUT_TABLE_EVIDENCE_H
#define RECUT_TABLE_EVIDENCE_H

#include "fields/members.h"
#include "table/scalar_choice.h"

/* A nested object with more keys is a map, not a struct. */
enum { MOST_KEYS = 1000 };

/* In all, with those inside structs and lists. */
enum { MOST_COLUMNS = 32768 };

typedef enum {
    SEEN_TEXT = 1, /* that is not blank */
    SEEN_STRING = 2,
    SEEN_LITERAL = 4,
    SEEN_MEMBERS = 8,
    SEEN_ITEMS = 16,
    SEEN_IRREGULAR = 32, /* what no struct, list or map can hold; the column is then its source text */
    SEEN_REPEATED = 64,  /* an XML element, twice in one parent */
    SEEN_OBJECT = 128,   /* those members were JSON's */
    SEEN_MAP = 256,      /* they were too many, and the one member "value" now stands for all */
    SEEN_GIVEN = 512,    /* it has a type, or lies in a column that has, so only its spelling is sought */
    /* Of the root: between fields. */
    SEEN_COMMAS = 1024,
    SEEN_SEMICOLONS = 2048,
    SEEN_IN_PART = 4096 /* of the root too: more input follows */
} seen_flag;

/* All zeros has seen nothing. */
typedef struct evidence evidence;
struct evidence {
    unsigned seen;          /* seen_flag */
    number_context context; /* by evidence_settle */
    scalar_evidence scalars;
    name_list names; /* of its members; the items of an array are the one member "item" */
    ARRAY_OF(evidence) members;

    /* For whoever observes. */
    uint64_t visit; /* the last parent in which it occurred */
    member_prefix prefix;
};

/* The evidence for a table. */
typedef struct {
    evidence root;
    size_t size;  /* of all the members below the root */
    size_t added; /* members; this and the next are for the caller to reset */
    bool changed;
} evidence_tree;

void evidence_add_seen(evidence_tree *tree, evidence *e, unsigned seen);

static inline void evidence_see(evidence_tree *tree, evidence *e, unsigned seen) {
    if ((e->seen & seen) != seen) {
        evidence_add_seen(tree, e, seen);
    }
}

static inline bool evidence_is_irregular(const evidence *e) {
    return (e->seen & SEEN_IRREGULAR) != 0;
}

static inline bool evidence_is_map(const evidence *e) {
    return (e->seen & (SEEN_MAP | SEEN_IRREGULAR)) == SEEN_MAP;
}

/* Adds the member NAME, which E lacks, unless that makes E irregular or a map. Fails with RECUT_LIMIT past
 * MOST_COLUMNS. */
recut_status evidence_add_member(evidence_tree *tree, evidence *e, slice name, recut_error *err);

/* Merges the members of E, which may be the root, into the one member of a map. */
recut_status evidence_make_map(evidence_tree *tree, evidence *e, recut_error *err);

/* TEXT has no white space around it, and is not empty. JSON's scalars have one spelling, and S is then NULL.
 */
void evidence_add_scalar(evidence_tree *tree, evidence *e, const spelling *s, slice text);

/* LATER comes from the records after those of TREE, and may repeat some of those too. */
recut_status evidence_merge(evidence_tree *tree, const evidence_tree *later, recut_error *err);

/* Appends E as bytes that only this release reads, so that the evidence of a cluster's tasks can meet. */
recut_status evidence_encode(const evidence *e, buffer *out, recut_error *err);

/* As evidence_merge, from what evidence_encode made of a root. */
recut_status evidence_merge_encoded(evidence_tree *tree, slice later, recut_error *err);

/* Lets the columns bear on each other, before types are taken. It may be done again when more is seen. */
void evidence_settle(evidence *root);

/* *TYPE is all zeros, and is to be freed even after a failure. */
recut_status evidence_to_type(const evidence *e, data_type *type, recut_error *err);

/* Likewise for a member of PARENT. */
recut_status evidence_member_to_type(const evidence *parent, size_t index, data_type *type, recut_error *err);

/* Of all the text of E: an XML element has it in a member wherever it is more than text. */
scalar_evidence evidence_of_own_text(const evidence *e);

/* Gives the numbers and dates in GIVEN that have no spelling the one that their values show. */
void evidence_spell_given(const evidence *e, data_type *given);

void evidence_tree_free(evidence_tree *tree);

#endif
