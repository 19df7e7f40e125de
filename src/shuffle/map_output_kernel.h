/* Finds the keys and the ends of map output lines. */
#ifndef RECUT_SHUFFLE_MAP_OUTPUT_KERNEL_H
#define RECUT_SHUFFLE_MAP_OUTPUT_KERNEL_H

#include "base/bytes.h"
#include "simd/isa.h"

typedef struct {
    size_t key_length;
    size_t length; /* with the LF */
} line_shape;

/* Measures the first lines of TEXT, which is padded and ends with an LF. Returns how many: MOST at most. */
typedef size_t measure_lines_kernel(slice text, line_shape *shapes, size_t most);
DECLARE_KERNEL(measure_lines);

#endif
