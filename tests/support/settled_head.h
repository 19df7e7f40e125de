/* What the product makes of a sample's head. That rests on heuristics, which are tested by example; the
 * references take its word for it, and define all that follows. */
#ifndef RECUT_TESTS_SUPPORT_SETTLED_HEAD_H
#define RECUT_TESTS_SUPPORT_SETTLED_HEAD_H

#include "framing/framing.h"
#include "support/outcome.h"
#include "support/sample.h"

typedef struct {
    size_t start; /* of the records */
    bool has_header;
    size_t columns;      /* 0 if the first row is bad, or was not looked at */
    csv_dialect dialect; /* it borrows from the options */
    buffer holders;      /* a span for each reference to an XML entity that may hold records; to be freed */
} settled_head;

/* Gives O the header, the separator of CSV and the head's warnings; or its failure. */
settled_head settle_head(const sample *s, recut_options *options, outcome *o);

/* Whether the product stops at ROW, which has FIELDS, for what its quotes enclose. */
bool stops_at_quotes(const settled_head *head, slice row, size_t fields);

#endif
