/* Each instruction set's block primitives, where a test can call them. */
#ifndef RECUT_TESTS_SUPPORT_PRIMITIVES_KERNEL_H
#define RECUT_TESTS_SUPPORT_PRIMITIVES_KERNEL_H

#include "simd/isa.h"
#include "simd/mask.h"

typedef struct {
    const uint8_t *bytes; /* one block */
    uint8_t byte;
    uint8_t set[16];
    uint64_t mask;
    uint32_t base;
} primitive_arguments;

/* An array is followed by as much again, which no primitive may touch. */
typedef struct {
    uint64_t match, below, match_set, parity;
    uint8_t stored[2 * BLOCK], ored[2 * BLOCK], packed[2 * BLOCK];
    uint32_t positions[2 * BLOCK];
} primitive_results;

typedef void run_primitives_kernel(const primitive_arguments *in, primitive_results *out);
DECLARE_KERNEL(run_primitives);

#endif
