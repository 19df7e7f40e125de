/* Seeded property tests of one framing. support/effort.h says how to try other or more files. */
#ifndef RECUT_TESTS_SUPPORT_PROPERTIES_H
#define RECUT_TESTS_SUPPORT_PROPERTIES_H

#include "support/generate.h"
#include "support/unit.h"

/* Their state is a file_kind. */
void well_formed_files_agree(void **state);
void damaged_files_agree(void **state);
void adversarial_files_agree(void **state);
void files_of_several_ranges_agree(void **state);

#define PROPERTY_TEST(test, kind)                                                                            \
    { #test ": " #kind, test, NULL, NULL, (void *)&(kind) }
#define PROPERTY_TESTS(kind)                                                                                 \
    PROPERTY_TEST(well_formed_files_agree, kind), PROPERTY_TEST(damaged_files_agree, kind),                  \
        PROPERTY_TEST(adversarial_files_agree, kind), PROPERTY_TEST(files_of_several_ranges_agree, kind)

#endif
