/* Counts a short delimiter without finding its places. */
#ifndef RECUT_FRAMING_DELIMITER_KERNEL_H
#define RECUT_FRAMING_DELIMITER_KERNEL_H

#include "base/bytes.h"
#include "simd/isa.h"

enum { LONGEST_COUNTED_DELIMITER = 8 };

typedef struct {
    size_t length;              /* that was counted: whole blocks, which hold no CR */
    size_t matches, line_feeds; /* that start there */
    size_t last_match_before;   /* the end of the step in which the last match starts */
} match_counts;

/* Counts in as many of the first LENGTH bytes as it can. TEXT's length more can be read. */
typedef match_counts count_matches_kernel(const uint8_t *bytes, size_t length, slice text);
DECLARE_KERNEL(count_matches);

#endif
