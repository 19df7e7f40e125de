/* A file without a header may hold several kinds of record, of which a pattern picks one. So only the
 * matches are expected to have one number of fields. */
#ifndef RECUT_VERBS_GREP_WIDTHS_H
#define RECUT_VERBS_GREP_WIDTHS_H

#include "reader/batch.h"

/* Starts as all zeros. */
typedef struct {
    size_t width; /* of the first match; 0 before it */
    anomaly odd;
} grep_widths;

/* On any thread. CHOSEN has COUNT places in B, and WIDTH is 0 to go by the first. */
grep_widths grep_widths_of(const batch *b, const uint32_t *chosen, size_t count, size_t width);

/* Takes the batches in order, each with what grep_widths_of() found, and warns after the last of a file. */
void grep_widths_take(grep_widths *total, const batch *b, const uint32_t *chosen, size_t count,
                      grep_widths found);

#endif
