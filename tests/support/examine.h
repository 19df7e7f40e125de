/* The promise itself: however the product reads a sample, it must agree with the reference, and its words
 * must be those of its own plainest reading. */
#ifndef RECUT_TESTS_SUPPORT_EXAMINE_H
#define RECUT_TESTS_SUPPORT_EXAMINE_H

#include "support/configs.h"
#include "support/rng.h"

/* One thread, one range as long as can be, and the slowest kernel under test. */
test_config plain_config(void);

/* Any route, kernel and source. Splits start from one byte, unless a long file would make that slow. */
test_config random_config(rng *d, size_t length);

/* Returns whether each of the configurations keeps the promise. If not, COMPLAINT says how, for the least
 * part of the sample that it can find on which that one still fails. */
bool examine(const sample *s, const test_config *configs, size_t count, buffer *complaint);

#endif
