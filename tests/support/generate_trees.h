/* Seeded JSON and XML records that mostly share a shape, with the odd ways in which either may be written. */
#ifndef RECUT_TESTS_SUPPORT_GENERATE_TREES_H
#define RECUT_TESTS_SUPPORT_GENERATE_TREES_H

#include "support/rng.h"

/* Appends COUNT records, which in XML are called r. The same SHAPE gives the same members, but for one value
 * in ODDS. */
void add_json_trees(rng *d, rng shape, size_t odds, size_t count, buffer *file);
void add_xml_trees(rng *d, rng shape, size_t odds, size_t count, buffer *file);

#endif
