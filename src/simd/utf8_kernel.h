/* Checks UTF-8 in bulk. */
#ifndef RECUT_SIMD_UTF8_KERNEL_H
#define RECUT_SIMD_UTF8_KERNEL_H

#include "base/bytes.h"
#include "simd/isa.h"

/* As utf8_is_valid, for TEXT that is padded. */
typedef bool is_all_utf8_kernel(slice text);
DECLARE_KERNEL(is_all_utf8);

#endif
