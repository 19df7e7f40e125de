#include "support/properties.h"
#include "support/rows.h"

static const framing_row rows[] = {
    {"five lines", "lines=5", "{\n1\n2\n3\n}\n{\n4\n5\n6\n}\n",
     .records = {"{\n1\n2\n3\n}", "{\n4\n5\n6\n}"}},
    {"every line end", "lines=1", "a\nb\r\nc\rd\n\re", .records = {"a", "b", "c", "d", "", "e"}},
    {"CRLF within and after a record", "lines=2", "a\r\nb\r\nc\r\nd\r\n", .records = {"a\r\nb", "c\r\nd"}},
    {"empty lines count", "lines=2", "k\n\n\n\n\nv", .records = {"k\n", "\n", "\nv"}},
    {"a short last group", "lines=3", "a\nb\nc\nd\n\n", .records = {"a\nb\nc", "d\n"}, .warns = "3"},
    {"a short last group of empty lines", "lines=3", "a\nb\nc\n\r\n\n", .records = {"a\nb\nc"}},
    {"a last empty line", "lines=1", "a\n\n", .records = {"a", ""}},
    {"other breaks are data", "lines=1", "a\vb\f\xC2\x85\xE2\x80\xA8\n",
     .records = {"a\vb\f\xC2\x85\xE2\x80\xA8"}},
    {"an empty file", "lines=2", "", .records = {NULL}},
    {"a byte-order mark", "lines=1", "\xEF\xBB\xBFx\n\xEF\xBB\xBFy", .records = {"x", "\xEF\xBB\xBFy"}},
    {"only a byte-order mark", "lines=1", "\xEF\xBB\xBF", .records = {NULL}},
    {"skipped lines", "lines=2 skip=3", "\xEF\xBB\xBFt\r\n\rt\r\nx\ny\n", .records = {"x\ny"}},
    {"more skipped than there are", "lines=1 skip=9", "a\nb", .records = {NULL}},
    {"a header", "lines=2 sep=\\n header", "\n\nk\nv\n1\n2\n", .header = "k\nv", .records = {"1\n2"}},
    {"a title above it", "lines=1 sep=| header", "Sales\na|b\n", .fails = RECUT_USAGE, .says = "[title]"},
    {"a title as a spreadsheet saves it", "lines=1 sep=| header", "Sales|\na|b\n1|2\n", .header = "a|b",
     .records = {"1|2"}, .warns = "[title]"},
    {"quoted names", "lines=1 sep=| header", "\"a\"|\"b\"\n", .fails = RECUT_USAGE, .says = "[quote]"},
    {"a separator that never occurs", "lines=1 sep=;", "a|b\n", .records = {"a|b"}, .warns = "--sep"},
    {"a record of the longest length", "lines=2 max-record=4", "a\r\nb\r\nc\nd",
     .records = {"a\r\nb", "c\nd"}},
    {"a record too long", "lines=1 max-record=4", "abcd\nabcde\nx\n", .records = {"abcd"},
     .fails = RECUT_LIMIT, .says = "--max-record"},
};

TEST(rows_hold) {
    check_rows(&kind_lines, rows, COUNT_OF(rows));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(rows_hold), PROPERTY_TESTS(kind_lines)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
