/* Each instruction set's block primitives, where a test can call them. */
#ifndef RECUT_TESTS_SUPPORT_PRIMITIVES_KERNEL_H
#define RECUT_TESTS_SUPPORT_PRIMITIVES_KERNEL_H

#include "simd/isa.h"
#include "simd/mask.h"

typedef struct {
    const uint8_t *bytes; /* one block */
    uint8_t byte, other;
    uint8_t set[16];
    uint64_t mask, bits;
    uint32_t base;
} primitive_arguments;

/* No primitive may touch the second half of an array. */
typedef struct {
    uint64_t equal, match, match_either, match_set, below, high, parity, deposit;
    uint8_t filled[2 * BLOCK], stored[2 * BLOCK], ored[2 * BLOCK], packed[2 * BLOCK];
    uint32_t positions[2 * BLOCK];
} primitive_results;

typedef void run_primitives_kernel(const primitive_arguments *in, primitive_results *out);
DECLARE_KERNEL(run_primitives);

#endif
