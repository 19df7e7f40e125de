/* The framings of docs/framings.md and docs/bad-records.md, a byte at a time over a whole file in memory.
 * But for what support/settled_head.h gives them, they share no code with the product. */
#ifndef RECUT_TESTS_REFERENCE_REFERENCE_H
#define RECUT_TESTS_REFERENCE_REFERENCE_H

#include "support/outcome.h"
#include "support/sample.h"

outcome reference_read(const sample *s);

/* For a sample on which the reference stops at damage: what is wrong with a reading that went on, or NULL. */
const char *reference_flaw_of_recovery(const sample *s, const outcome *o);

#endif
