#include "support/properties.h"
#include "support/rows.h"

#define BARS "record-delimiter=|-|\\n"

static const framing_row rows[] = {
    {"records that hold line ends", BARS, "1|a\nb|-|\n2|c|-|\n", .records = {"1|a\nb", "2|c"}},
    {"text that ends in a prefix", BARS, "|-|-|\nx|-|-|\ny||-|\n", .records = {"|-", "x|-", "y|"}},
    {"a partial delimiter at the end", BARS, "a|-|\nb|-|", .records = {"a", "b"}},
    {"spaces after the last", BARS, "a|-|\n  \n", .records = {"a"}},
    {"empty records", BARS, "|-|\n|-|\na|-|\n|-|\n", .records = {"", "", "a", ""}},
    {"CRLF", BARS, "a|-|\r\nb|-|\nc|-|\rd|-|\r\n", .records = {"a", "b", "c|-|\rd"}},
    {"line ends after the last", BARS, "a|-|\n\r\n\n\r", .records = {"a"}},
    {"line ends before the last text", BARS, "a|-|\n\n\nb\n", .records = {"a", "\n\nb\n"}},
    {"exact", BARS " exact", "a|-|\r\nb|-|\n\n", .records = {"a|-|\r\nb", "\n"}},
    {"paragraphs", "record-delimiter=\\n\\n", "a\n\n\nb\n\n\n\nc", .records = {"a", "\nb", "", "c"}},
    {"paragraphs with CRLF", "record-delimiter=\\n\\n", "a\r\n\r\nb\n\r\n\r\nc\r\r\n\nd",
     .records = {"a", "b", "\r\nc\r", "d"}},
    {"a CR in the delimiter makes it literal", "record-delimiter=\\n\\r", "a\r\n\rb",
     .records = {"a\r", "b"}},
    {"a delimiter that parts a CRLF", "record-delimiter=\\r", "a\r\nb\r\nc", .records = {"a", "\nb", "\nc"}},
    {"a run of bars", "record-delimiter=||", "|||a|||||b", .records = {"", "|a", "", "|b"}},
    {"a match inside a failed one", "record-delimiter=aab", "xaabaaaba", .records = {"x", "a", "a"}},
    {"a delimiter that overlaps itself", "record-delimiter=aba", "ababababa", .records = {"", "b", "ba"}},
    {"never found", "record-delimiter=<EOR>", "a\nb\n", .records = {"a\nb\n"}, .warns = "<EOR>"},
    {"an empty file", BARS, "", .records = {NULL}},
    {"a header", BARS " sep=| header", "\r\na|b|-|\r\n1|\"|-|\n", .header = "a|b", .records = {"1|\""}},
    {"a separator in the first record's text", BARS " sep=| header", "a|b|-|\n1|2|3|-|\n4|5|-|\n",
     .records = {"1|2|3", "4|5"}},
    {"a header, and no last line end", BARS " sep=| header", "a|b|-|\n1|2|-|", .records = {"1|2"}},
    {"a header alone, without its line end", BARS " sep=| header", "a|b|-|", .header = "a|b"},
    {"a title that runs into it", BARS " sep=| header", "T\n\na|b|-|\n1|2|-|\n", .header = "a|b",
     .records = {"1|2"}, .warns = "[title]"},
    {"a header that only a line end ends", BARS " sep=| header", "a|b\r\n1|2|-|\n3|4|-|\n", .header = "a|b",
     .records = {"1|2", "3|4"}},
    {"a header that never ends", BARS " sep=| header", "a|b\n1|2\n", .fails = RECUT_USAGE,
     .says = "[unmatched]"},
    {"a record of the longest length", BARS " max-record=2", "ab|-|\r\ncd", .records = {"ab", "cd"}},
    {"a record too long", BARS " max-record=2", "ab|-|\nabc|-|\n", .records = {"ab"}, .fails = RECUT_LIMIT,
     .says = "--max-record"},
};

TEST(rows_hold) {
    check_rows(&kind_delimited, rows, COUNT_OF(rows));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(rows_hold), PROPERTY_TESTS(kind_delimited)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
