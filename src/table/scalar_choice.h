/* The type and spelling that the evidence of a column's scalars comes to. A column takes a spelling when all
 * its values fit it, and no other that fits would read them differently. */
#ifndef RECUT_TABLE_SCALAR_CHOICE_H
#define RECUT_TABLE_SCALAR_CHOICE_H

#include "table/scalar_evidence.h"

/* What the rest of the table says of its numbers. */
typedef struct {
    bool commas_separate; /* its fields, so 1,5 may as well be a list */
    bool expects_decimal_commas;
    bool is_sample; /* of a longer input */
} number_context;

/* Why a column stays text, though an option would type it. */
typedef enum {
    DOUBT_NONE,
    DOUBT_OF_POINTS,        /* 1.200 */
    DOUBT_OF_COMMAS,        /* 1,200 */
    DOUBT_OF_DECIMAL_COMMA, /* 1,5 */
    DOUBT_OF_SPACES,        /* 1 200 */
    DOUBT_OF_DATES
} spelling_doubt;

typedef struct {
    type_kind kind;
    column_spelling spelling;
    spelling_doubt doubt;
    unsigned formats; /* with DOUBT_OF_DATES, the usual ones that would read every value */
} scalar_choice;

scalar_choice scalar_choose(const scalar_evidence *e, number_context context);

/* For a column that is given as KIND. */
column_spelling scalar_choose_spelling(const scalar_evidence *e, type_kind kind);

/* Whether it has a number or a date that the options do not read. */
static inline bool scalar_needs_spelling(const scalar_evidence *given) {
    return (given->excluded & (AS_FLOAT64 | AS_DATE_BY_OPTIONS)) != 0;
}

/* Whether its values are numbers only if the comma is their decimal mark. */
bool scalar_needs_decimal_comma(const scalar_evidence *e);

#endif
