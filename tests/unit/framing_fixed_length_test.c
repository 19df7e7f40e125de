#include "support/properties.h"
#include "support/rows.h"

static const framing_row rows[] = {
    {"line ends are data", "bytes=4", "AA01B\n02\r\n\r\n", .records = {"AA01", "B\n02", "\r\n\r\n"}},
    {"a short last record", "bytes=3", "abc\ndef\n", .records = {"abc", "\nde"},
     .bad = {{6, 2, "f\n", "only 2 of 3 bytes"}}},
    {"an empty file", "bytes=3", "", .records = {NULL}},
    {"a byte-order mark is data", "bytes=2", "\xEF\xBB\xBFx", .records = {"\xEF\xBB", "\xBFx"},
     .warns = "byte-order mark"},
    {"skipped lines", "bytes=2 skip=1", "title\r\nabcd", .records = {"ab", "cd"}},
    {"a length past the limit", "bytes=5 max-record=4", "abcdefghij", .fails = RECUT_LIMIT,
     .says = "--max-record"},
};

TEST(rows_hold) {
    check_rows(&kind_fixed_length, rows, COUNT_OF(rows));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(rows_hold), PROPERTY_TESTS(kind_fixed_length)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
