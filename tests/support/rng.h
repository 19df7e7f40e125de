/* Seeded random numbers (SplitMix64), the same on every machine. */
#ifndef RECUT_TESTS_SUPPORT_RNG_H
#define RECUT_TESTS_SUPPORT_RNG_H

#include "base/bytes.h"

typedef struct {
    uint64_t state; /* any seed */
} rng;

static inline uint64_t rng_word(rng *d) {
    uint64_t word = d->state += 0x9E3779B97F4A7C15;
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9;
    word = (word ^ word >> 27) * 0x94D049BB133111EB;
    return word ^ word >> 31;
}

/* From 0 to BOUND - 1; 0 if BOUND is. */
static inline size_t rng_below(rng *d, size_t bound) {
    return bound == 0 ? 0 : (size_t)(rng_word(d) % bound);
}

static inline bool rng_one_in(rng *d, size_t odds) {
    return rng_below(d, odds) == 0;
}

#define RNG_PICK(d, array) ((array)[rng_below(d, COUNT_OF(array))])

#endif
