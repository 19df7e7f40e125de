/* Orders entries by the key bytes that they cache, without looking at their pairs. */
#ifndef RECUT_SHUFFLE_PREFIX_SORT_H
#define RECUT_SHUFFLE_PREFIX_SORT_H

#include "shuffle/pair.h"

typedef struct {
    union {
        uint64_t prefix;     /* while sorting */
        uint64_t starts_key; /* afterwards: 0 if the key is that of the entry before, else 1 */
    };
    union {
        const uint8_t *pair;
        size_t slot; /* in an entry that stands for all those with one prefix */
    };
} sort_entry;

/* The scratch memory that COUNT entries need. */
size_t prefix_sort_scratch(size_t count);

/* A stable sort of entries that lie in a buffer. VARYING has the bits in which their prefixes differ, and is
 * not 0. It may stop at enough leading bits to tell most of them apart, and returns the bits it went by. */
uint64_t prefix_sort(sort_entry *entries, size_t count, uint64_t varying, void *scratch);

#endif
