/* `cat` prints JSON compact, but `grep` searches it as it is written. A pattern copied from the one may then
 * find nothing in the other. */
#ifndef RECUT_VERBS_GREP_HINT_H
#define RECUT_VERBS_GREP_HINT_H

#include "reader/batch.h"

/* Starts as all zeros. */
typedef struct {
    size_t bytes_seen;
    bool is_due; /* if no record matches */
} grep_hint;

/* Takes the batches in order, while nothing has matched, and looks at only the first few records. */
recut_status grep_hint_take(grep_hint *h, const regex *pattern, const char *text, const batch *b,
                            recut_error *err);

void grep_hint_give(const grep_hint *h, const recut_options *options);

#endif
