/* What the option "footer" must make of a sample: its reading without that option, less the last records. */
#ifndef RECUT_TESTS_SUPPORT_FOOTER_H
#define RECUT_TESTS_SUPPORT_FOOTER_H

#include "support/outcome.h"
#include "support/rng.h"
#include "support/sample.h"

/* It must be the last of the sample's options. */
#define FOOTER_OPTION " footer="

void add_footer_at_times(rng *d, buffer *options);

/* The references do not recover from damaged JSON. There the product's reading without a footer stands in. */
outcome expect_without_footer(const sample *s);

#endif
