/* Counts of what a sample of text holds. */
#ifndef RECUT_BASE_TALLY_H
#define RECUT_BASE_TALLY_H

#include "base/bytes.h"
#include "base/platform/libc.h"

static inline bool holds(slice text, slice part) {
    return text.length > 0 && memmem(text.data, text.length, part.data, part.length) != NULL;
}

/* That do not overlap. PART is not empty. */
size_t occurrences(slice text, slice part);

static inline int percent(size_t part, size_t whole) {
    return whole == 0 ? 0 : (int)(100 * (uint64_t)part / whole);
}

/* Counts the first so many different texts that it is given, and borrows them. Starts as all zeros. */
typedef struct {
    struct counted_text {
        slice text;
        size_t count;
    } items[256];
    size_t count;
} histogram;

void histogram_add(histogram *h, slice text);

/* Puts the commonest first. */
void histogram_sort(histogram *h);

#endif
