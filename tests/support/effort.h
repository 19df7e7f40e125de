/* How hard the seeded tests try. RECUT_TEST_SEED=N picks other inputs, and RECUT_TEST_EFFORT, which may be a
 * fraction, multiplies their number. Under RECUT_TEST_STRIDE=N, a test that tries every split, alignment or
 * failure tries every Nth. */
#ifndef RECUT_TESTS_SUPPORT_EFFORT_H
#define RECUT_TESTS_SUPPORT_EFFORT_H

#include <stdint.h>
#include <stdlib.h>

static inline uint64_t test_seed(void) {
    const char *text = getenv("RECUT_TEST_SEED");
    return text != NULL ? strtoull(text, NULL, 10) : 1;
}

/* At least one. */
static inline size_t trials_for(size_t usual) {
    const char *text = getenv("RECUT_TEST_EFFORT");
    double scaled = (double)usual * (text != NULL ? strtod(text, NULL) : 1);
    return scaled > 1 ? (size_t)scaled : 1;
}

static inline size_t test_stride(void) {
    const char *text = getenv("RECUT_TEST_STRIDE");
    size_t stride = text != NULL ? strtoul(text, NULL, 10) : 1;
    return stride > 1 ? stride : 1;
}

#endif
