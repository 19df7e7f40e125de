/* Vector searches shared by several framings. */
#ifndef RECUT_FRAMING_MARKS_KERNEL_H
#define RECUT_FRAMING_MARKS_KERNEL_H

#include "simd/isa.h"

/* Counts each CR, and each LF that does not follow one. */
typedef size_t count_line_ends_kernel(const uint8_t *bytes, size_t length, bool after_cr);
DECLARE_KERNEL(count_line_ends);

#endif
