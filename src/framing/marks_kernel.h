/* Vector searches shared by several framings. */
#ifndef RECUT_FRAMING_MARKS_KERNEL_H
#define RECUT_FRAMING_MARKS_KERNEL_H

#include "simd/isa.h"

/* A line end is marked at each CR, and at each LF that does not follow one. */
typedef size_t count_line_ends_kernel(const uint8_t *bytes, size_t length, bool after_cr);
DECLARE_KERNEL(count_line_ends);

/* Either of FIRST, with either of SECOND at DISTANCE after it. */
typedef struct {
    uint8_t first[2], second[2];
    size_t distance;
} byte_pair;

/* Writes the places of the marks in [FROM, TO) to OUT, which has room for a block more than that, and returns
 * their number. TO is past FROM by at most STEP_BYTES, and TO + the pair's distance is within the bytes. */
typedef size_t find_marks_kernel(const uint8_t *bytes, size_t from, size_t to, const byte_pair *pair,
                                 uint32_t *out);

typedef find_marks_kernel find_line_ends_kernel; /* heeds no pair */
DECLARE_KERNEL(find_line_ends);

typedef find_marks_kernel find_bytes_kernel; /* heeds only first[0] */
DECLARE_KERNEL(find_bytes);

typedef find_marks_kernel find_pairs_kernel;
DECLARE_KERNEL(find_pairs);

#endif
