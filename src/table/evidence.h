/* What the values seen so far allow a column to be.
 *
 * Evidence only grows: a value adds to what was seen and excluded, and new members go last. So merging is
 * associative, and merging the parts of an input in their order gives the evidence of one sequential reading.
 */
#ifndef RECUT_TABLE_EVIDENCE_H
#define RECUT_TABLE_EVIDENCE_H

#include "fields/members.h"
#include "table/scalar.h"
#include "table/type.h"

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
    SEEN_IRREGULAR = 32,   /* what no struct or list can hold; the column is then its source text */
    SEEN_REPEATED = 64,    /* an XML element, twice in one parent */
    SEEN_SEMICOLONS = 128, /* of the root: between fields, as where the comma is the decimal mark */
    /* Among numbers that are AS_POINTS_OF_THOUSANDS. */
    SEEN_INTEGER = 256, /* other than 0 */
    SEEN_FRACTION = 512,
    SEEN_FINAL_ZERO = 1024 /* in a fraction */
} seen_flag;

enum { USUAL_FORMATS_AT = 12 };

typedef enum {
    AS_DATE = 1,
    AS_TIMESTAMP = 2,
    AS_TIMESTAMP_UTC = 4,
    AS_BOOL = 8,
    AS_INT64 = 16,
    AS_FLOAT64 = 32,
    AS_WORD = 64, /* one such as NA or NaN, which is text unless it stands among numbers or dates */
    /* With an option that was not given. */
    AS_GROUPED = 128,              /* 1,234.5; or 1.234,5 if the comma is given as the decimal mark */
    AS_DECIMAL_COMMA = 256,        /* 1234,5 */
    AS_GROUPED_BY_POINTS = 512,    /* 1.234,5 */
    AS_POINTS_OF_THOUSANDS = 1024, /* a number that would be an integer then: 7 or 1.200 */
    AS_OTHER_NUMBER = AS_GROUPED | AS_DECIMAL_COMMA | AS_GROUPED_BY_POINTS,
    AS_OTHER_DATE = (ANY_USUAL_DATE | ANY_USUAL_TIME) << USUAL_FORMATS_AT,
    AS_ANYTHING = 2047 | AS_OTHER_DATE
} reading_flag;

/* All zeros has seen nothing. */
typedef struct evidence evidence;
struct evidence {
    unsigned seen, excluded; /* seen_flag; reading_flag */
    name_list names;         /* of its members; the items of an array are the one member "item" */
    ARRAY_OF(evidence) members;
    char example[32]; /* the first value that needs an option, or empty */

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

/* Adds the member NAME, which E lacks, unless that makes E irregular. Fails with RECUT_LIMIT past
 * MOST_COLUMNS. */
recut_status evidence_add_member(evidence_tree *tree, evidence *e, slice name, recut_error *err);

/* TEXT has no white space around it, and is not empty. JSON's scalars have one spelling, and S is then NULL.
 */
void evidence_add_scalar(evidence_tree *tree, evidence *e, const spelling *s, slice text);

/* LATER comes from the records after those of TREE, and may repeat some of those too. */
recut_status evidence_merge(evidence_tree *tree, const evidence_tree *later, recut_error *err);

/* Appends E as bytes that only this release reads, so that the evidence of a cluster's tasks can meet. */
recut_status evidence_encode(const evidence *e, buffer *out, recut_error *err);

/* As evidence_merge, from what evidence_encode made of a root. */
recut_status evidence_merge_encoded(evidence_tree *tree, slice later, recut_error *err);

/* Once all is seen: makes text of the columns in which a point, as in 1.200, likely divides thousands. */
void evidence_settle(evidence *root);

/* Whether evidence_settle has done that to E. */
static inline bool evidence_has_doubtful_points(const evidence *e) {
    return (e->excluded & (AS_POINTS_OF_THOUSANDS | AS_FLOAT64)) == AS_FLOAT64;
}

/* *TYPE is all zeros, and is to be freed even after a failure. */
recut_status evidence_to_type(const evidence *e, data_type *type, recut_error *err);

/* Likewise for a member of PARENT. */
recut_status evidence_member_to_type(const evidence *parent, size_t index, data_type *type, recut_error *err);

void evidence_tree_free(evidence_tree *tree);

#endif
