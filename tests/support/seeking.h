/* What a cluster relies on: that reading from one cut to another gives that part of the whole reading. */
#ifndef RECUT_TESTS_SUPPORT_SEEKING_H
#define RECUT_TESTS_SUPPORT_SEEKING_H

#include "support/configs.h"

/* R has recorded all that C gives, and is left as it was but for its complaint. */
void check_seeking(recorder *r, cursor *c, uint64_t seed);

#endif
