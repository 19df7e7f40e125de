/* Sorts as many pairs as fit in a cache, on one thread. */
#ifndef RECUT_SHUFFLE_RADIX_H
#define RECUT_SHUFFLE_RADIX_H

#include "shuffle/prefix_sort.h"

/* Working memory, kept from one sort to the next. Starts as all zeros. */
typedef struct {
    buffer spare, pending;
} radix_scratch;

/* A stable sort by key, in time linear in the bytes that it takes to tell the keys apart. The entries lie in
 * a buffer, and only their pairs need be set. All the keys share their first DEPTH bytes. */
recut_status radix_sort(sort_entry *entries, size_t count, size_t depth, radix_scratch *scratch,
                        recut_error *err);

void radix_scratch_free(radix_scratch *scratch);

#endif
