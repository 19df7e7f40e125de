/* Which kernels the tests run on. */
#ifndef RECUT_TESTS_SUPPORT_KERNELS_H
#define RECUT_TESTS_SUPPORT_KERNELS_H

#include "simd/isa.h"

#include <stddef.h>

typedef struct {
    isa each[ISA_COUNT];
    size_t count;
} kernel_list;

/* The one that RECUT_SIMD names, else all that this CPU can run. The first call prints these, and the rest.
 */
const kernel_list *kernels_under_test(void);

#endif
