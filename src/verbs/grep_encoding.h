/* A pattern with letters beyond ASCII is UTF-8, and finds none of them in a file that is not. A few damaged
 * records are no sign of that, so each file is judged at its end, by its first records that go beyond ASCII.
 */
#ifndef RECUT_VERBS_GREP_ENCODING_H
#define RECUT_VERBS_GREP_ENCODING_H

#include "reader/batch.h"

/* Starts as all zeros. */
typedef struct {
    size_t valid;
    anomaly foreign;
} grep_encoding;

/* Takes the batches in order, and fails after the last of a file that is in another encoding. */
recut_status grep_encoding_take(grep_encoding *e, const batch *b, bool is_all_ascii, recut_error *err);

#endif
