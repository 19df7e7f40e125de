#include "support/properties.h"
#include "support/rows.h"

#define TIME "start=^\\d\\d:"

static const framing_row rows[] = {
    {"a stack trace", TIME, "09: a\n\tat f\n\nCaused by 09:\n10: b\n",
     .records = {"09: a\n\tat f\n\nCaused by 09:", "10: b"}},
    {"the last entry has no line end", TIME, "09: a\n10: b\n\tat g", .records = {"09: a", "10: b\n\tat g"}},
    {"the last entry is only its match", TIME, "09: a\n10:", .records = {"09: a", "10:"}},
    {"empty lines at the end", TIME, "09: a\r\n\r\n\n10: b\r \r\r", .records = {"09: a", "10: b\r "}},
    {"text before the first match", TIME, "\norphan\n\n09: a\n", .records = {"\norphan", "09: a"}},
    {"empty lines before the first match", TIME, "\r\n\n09: a\n", .records = {"09: a"}},
    {"a byte-order mark", TIME,
     "\xEF\xBB\xBF"
     "09: a\n10: b",
     .records = {"09: a", "10: b"}},
    {"a match inside the line", "start=ERROR", "a ERROR\nb\nc ERROR d\n",
     .records = {"a ERROR\nb", "c ERROR d"}},
    {"the pattern never sees a line end", "start=a\\sb|;$", "x;\r\na\nb\r\ny;\r\n",
     .records = {"x;\r\na\nb", "y;"}},
    {"nor the line before", "start=(?<!\\n)b", "b\nb\n", .records = {"b", "b"}},
    {"characters", "start=^[東京]", "東a\n\xE6x\n京b", .records = {"東a\n\xE6x", "京b"}},
    {"never found", "start=^INFO", "a\nb\n", .records = {"a\nb"}, .warns = "^INFO"},
    {"a record too long", TIME " max-record=6", "09: ab\n10:\nabc\n11:", .records = {"09: ab"},
     .fails = RECUT_LIMIT, .says = "--max-record"},
};

TEST(rows_hold) {
    check_rows(&kind_started, rows, COUNT_OF(rows));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(rows_hold), PROPERTY_TESTS(kind_started)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
