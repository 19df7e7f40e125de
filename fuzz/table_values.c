/* The parsers of numbers, dates and types, and the choice of a type. The input is a text and, after a NUL, a
 * date-format. */
#include "fuzzer.h"

#include "support/rng.h"
#include "support/scalar_checks.h"

enum { MOST_BYTES = 900 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char text[MOST_BYTES + 2] = {0};
    memcpy(text, data, min_size(size, MOST_BYTES));
    const char *faults[] = {check_number(text), check_datetime(text, text + strlen(text) + 1),
                            check_types(text), check_column(text)};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        REQUIRE(faults[i] == NULL, faults[i]);
    }
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    static const char *const pieces[] = {"9007199254740993",
                                         "0.30000000000000004",
                                         "9223372036854775807",
                                         "e-308",
                                         "e22",
                                         "000",
                                         ".",
                                         "-",
                                         "2024-02-29",
                                         "T23:59:59",
                                         ".123456",
                                         "+05:30",
                                         "31/12/1999",
                                         " 11:59 PM",
                                         "%d/%m/%Y",
                                         " %I:%M %p",
                                         "%b",
                                         "|",
                                         "|1,234",
                                         "|1.200",
                                         "|1,5",
                                         ",567",
                                         " 567",
                                         "'567",
                                         "\u2212",
                                         "|NA",
                                         "|2E10",
                                         "|13/04/2024",
                                         "|04/13/2024",
                                         "|20240131",
                                         "Wed, ",
                                         "31 Jan 2024",
                                         "Sept 1, 2024",
                                         " UTC",
                                         "789",
                                         "map<string,",
                                         " as day-first",
                                         "a:",
                                         "\"\"",
                                         "int64",
                                         "list<",
                                         "struct<a:",
                                         ">",
                                         "decimal(12,2)",
                                         "timestamp[us, tz=UTC]",
                                         ","};
    rng random = {seed};
    if (rng_one_in(&random, 2)) {
        return LLVMFuzzerMutate(data, size, most);
    }
    size_t at = rng_one_in(&random, 2) ? size : rng_below(&random, size);
    return insert_piece(data, size, most, at, slice_of(RNG_PICK(&random, pieces)));
}
