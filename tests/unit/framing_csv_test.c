#include "support/properties.h"
#include "support/rows.h"

#define ROWS "csv sep=, no-header"

static const framing_row quoting[] = {
    {"a field whose lines look like rows", ROWS, "7,\"x\n8,y\n9,z\n\"\n10,w\n",
     .records = {"7,\"x\n8,y\n9,z\n\"", "10,w"}},
    {"a quote inside a field is text", ROWS, "5\" disk,a\nb,\"c\nd\"\n3\" pipe,e\n",
     .records = {"5\" disk,a", "b,\"c\nd\"", "3\" pipe,e"}},
    {"doubled quotes", ROWS, "\"\"\"\n\"\"\",\"\"\n\"\",a", .records = {"\"\"\"\n\"\"\",\"\"", "\"\",a"}},
    {"spaces around quotes", ROWS, "a,  \"b\nc\"  ,d\ne,f", .records = {"a,  \"b\nc\"  ,d", "e,f"}},
    {"text after a closing quote", ROWS, "\"a\"b\"c,d\ne,f\"\n", .records = {"\"a\"b\"c,d", "e,f\""}},
    {"an escape for quotes", ROWS " quote-escape=\\", "\"a\\\"\n\\\\\",b\\\nc\\,\"\\d\"\"\"\n",
     .records = {"\"a\\\"\n\\\\\",b\\", "c\\,\"\\d\"\"\""}},
    {"a lone CR in a dump", ROWS " unescape", "a\r,b\r\n\rc,d\\\ne\r", .records = {"a\r,b", "\rc,d\\\ne\r"}},
    {"a last row end that lacks its line end", "csv no-header sep=| record-delimiter=|-|\\n",
     "a|b|-|\nc|\"d\"|-|", .records = {"a|b", "c|\"d\""}},
    {"every line end", ROWS, "a,\"\r\n\"\r\nb,\"\r\"\rc,d\n", .records = {"a,\"\r\n\"", "b,\"\r\"", "c,d"}},
    {"blank lines", ROWS, "\n  \r\na,b\n\n c\n  ", .records = {"a,b", " c"}},
    {"a row of separators", ROWS, "a,b,c\n,,\n", .records = {"a,b,c", ",,"}, .warns = "empty"},
    {"no quote", ROWS " quote=", "\"a,b\nc\",d\n", .records = {"\"a,b", "c\",d"}},
    {"another quote", ROWS " quote='", "'a\nb',\"c\nd\"\n", .records = {"'a\nb',\"c", "d\""}},
    {"escapes", ROWS " escape=\\", "a\\\nb\nc\\\\\nd\\\r\ne\n\\\"f\n\"g\\\"\nh\"\n",
     .records = {"a\\\nb", "c\\\\", "d\\\r\ne", "\\\"f", "\"g\\\"\nh\""}, .warns = "never occurs"},
    {"an escaped separator opens no field", ROWS " escape=\\", "a\\,\"b\nc\"\n",
     .records = {"a\\,\"b", "c\""}, .warns = "never occurs"},
    {"a long separator", "csv no-header sep=||", "a||\"b\nc\"\nd|\"e\nf\"",
     .records = {"a||\"b\nc\"", "d|\"e", "f\""}},
    {"a row end of its own", "csv no-header sep=| record-delimiter=|-|\\n", "a\nb|\"c|-|\n\"|-|\r\nd|-|\n\n",
     .records = {"a\nb|\"c|-|\n\"", "d"}},
    {"neither a header nor a row end", "csv sep=, record-delimiter=;;", "\n", .warns = "never occurs"},
    {"a row end but no header", "csv sep=, record-delimiter=;;", ";;\n", .records = {NULL}},
};

static const framing_row damage[] = {
    {"a quote never closed", ROWS, "a,b\n1,\"x\r\n2,y\n", .records = {"a,b", "2,y"},
     .bad = {{4, 2, "1,\"x", "quote"}}},
    {"a stray quote that would swallow rows", ROWS, "1,\"abc\n2,x\n3,\"def\"\n",
     .records = {"2,x", "3,\"def\""}, .bad = {{0, 1, "1,\"abc", "quote"}}},
    {"text after quotes that hold a separator", ROWS, "1,\"x,\"y, z\"\n2,b\n", .records = {"2,b"},
     .bad = {{0, 1, "1,\"x,\"y, z\"", "text follows"}}},
    {"a backslash that was ruled out", ROWS " quote-escape=", "1,\"a \\\"b\\\"\"\n2,c\n", .records = {"2,c"},
     .bad = {{0, 1, "1,\"a \\\"b\\\"\"", "backslash"}}},
    {"two stray quotes", ROWS, "\"a\n\"b\nc\n", .records = {"c"},
     .bad = {{0, 1, "\"a", "quote"}, {3, 2, "\"b", "quote"}}, .warns = "never occurs"},
    {"cut off inside quotes", ROWS, "a\n\"b", .records = {"a"}, .bad = {{2, 2, "\"b", "quote"}},
     .warns = "never occurs"},
    {"still open at the limit", ROWS " max-record=6", "\"a\nb\nc\nd\ne\"\n",
     .records = {"b", "c", "d", "e\""}, .bad = {{0, 1, "\"a", "--max-record"}}, .warns = "never occurs"},
    {"the only row end is a bad row's", ROWS " record-delimiter=;;", "\"a;;b", .records = {"b"},
     .bad = {{0, 1, "\"a", "quote"}}, .warns = "never occurs"},
    {"a line too long", ROWS " max-record=3", "a,b\na,bc\n", .records = {"a,b"}, .fails = RECUT_LIMIT,
     .says = "--max-record"},
};

static const framing_row heads[] = {
    {"a header", "csv", "\xEF\xBB\xBF\r\n\"a\nb\",c\r\n1,2\r\n", .header = "\"a\nb\",c", .records = {"1,2"}},
    {"no row has a value", "csv", ",\n", .header = "", .records = {","}, .warns = "empty"},
    {"only a header", "csv", "a,b", .header = "a,b"},
    {"semicolons and decimal commas", "csv", "a;b\n1,5;\"x\ny\"\n2;3\n", .records = {"1,5;\"x\ny\"", "2;3"}},
    {"tabs", "csv", "a\tb\n1\t\"x\ny\"\n", .records = {"1\t\"x\ny\""}},
    {"bars", "csv", "a|b\n1|\"x\ny\"\n", .records = {"1|\"x\ny\""}},
    {"one column", "csv", "name\nx\n\"y,\nz\"\n", .records = {"x", "\"y,\nz\""}},
    {"a comma only inside quotes", "csv no-header", "1\t\"Lee, Ann\"\n2\t\"Roe,\nBo\"\n",
     .records = {"1\t\"Lee, Ann\"", "2\t\"Roe,\nBo\""}},
    {"that, and no known separator", "csv no-header", "1 \"Lee, Ann\"\n", .fails = RECUT_USAGE,
     .says = "[separator]"},
    {"inches open no quotes", "csv no-header", "5\" a;\"b\nc\"\n", .records = {"5\" a;\"b\nc\""}},
    {"rows that end in a separator", "csv", "a,b\n1,2,\n3,,\n", .header = "a,b", .records = {"1,2,", "3,,"}},
    {"and one of them is damaged", "csv", "a,b\n1,2,\n3\n4,5,\n", .records = {"1,2,", "3", "4,5,"}},
    {"only most do", "csv", "a,b\n1,2,\n3,4,\n5,6\n", .records = {"1,2,", "3,4,", "5,6"}},
    {"escaped quotes", "csv sep=,", "a,b\n1,\"x\\\",\ny\"\n", .records = {"1,\"x\\\",\ny\""}},
    {"a path that ends in a backslash", "csv sep=,", "a,b\n1,\"C:\\\"\n2,\"D:\\\"\n",
     .records = {"1,\"C:\\\"", "2,\"D:\\\""}},
    {"a first row of data", "csv sep=,", "1,2\n3,4\n", .fails = RECUT_USAGE, .says = "[header]"},
    {"row names", "csv sep=,", "a,b\nx,1,2\ny,3,4\n", .fails = RECUT_USAGE, .says = "[row-names]"},
    {"a tie", "csv", "a,b;c\n1,2;3\n", .fails = RECUT_USAGE, .says = "[separator]"},
    {"a declared separator", "csv", "sep=;\r\na,b;c\n1,2;\"\n\"", .header = "a,b;c",
     .records = {"1,2;\"\n\""}},
    {"a declaration in quotes", "csv", "\"SEP=\\t\"\na,b\tc\n1,2\t\"\n\"", .records = {"1,2\t\"\n\""}},
    {"a long declared separator", "csv", "sep=||\na||b\n", .fails = RECUT_USAGE,
     .says = "more than one byte"},
    {"a separator that is the quote", "csv", "sep=\"\na\n", .fails = RECUT_USAGE, .says = "quote"},
    {"a declaration overruled", "csv no-header sep=,", "sep=||\na,b\n", .records = {"a,b"}},
    {"a title", "csv", "Sales report\r\n\r\nid,name\r\n1,a\r\n", .header = "id,name", .records = {"1,a"},
     .warns = "[title]"},
    {"a title above data", "csv sep=,", "Sales\n1,a\n2,b\n", .fails = RECUT_USAGE, .says = "[title]"},
    {"a title, skipped", "csv skip=1", "Sales \"report\n\nid,name\n1,a\n", .header = "id,name",
     .records = {"1,a"}},
    {"a title as a spreadsheet saves it", "csv", "Sales,,\n,,\nid,name,city\n", .header = "id,name,city",
     .warns = "[title]"},
    {"a blank first name is no title", "csv", " ,b\n1,2\n", .records = {"1,2"}},
    {"a bad header", "csv sep=,", "a,\"b\n1,2\n", .fails = RECUT_USAGE, .says = "not closed"},
};

#define TABS "csv sep=\\t"

static const framing_row doubts[] = {
    {"a quote that swallows rows", TABS, "a\tb\n1\t2\n3\t\"x\n4\ty\"\n", .records = {"1\t2"},
     .fails = RECUT_USAGE, .says = "[quote]"},
    {"or a field", TABS, "a\tb\tc\n\"x\ty\"\t3\n", .fails = RECUT_USAGE, .says = "[quote]"},
    {"a tab in a field", TABS, "a\tb\n\"x\ty\"\t3\n", .records = {"\"x\ty\"\t3"}},
    {"in the header", TABS, "a\t\"b\n1\t2\"\n3\t4\n", .fails = RECUT_USAGE, .says = "[quote]"},
    {"a quote that was named", TABS " quote=\"", "a\tb\n3\t\"x\n4\ty\"\n", .records = {"3\t\"x\n4\ty\""}},
    {"a cell of indented lines", TABS, "a\tb\n1\t\"E\n\tat f\n\tat g\"\n",
     .records = {"1\t\"E\n\tat f\n\tat g\""}},
    {"cells of two lines", TABS, "a\tb\tc\n1\t\"x\ny\tz\nw\"\t2\n", .records = {"1\t\"x\ny\tz\nw\"\t2"}},
    {"text after quotes", TABS, "a\tb\n\"x\" \t1\n\"x\" y\t2\n3\t\"x\"y\n",
     .records = {"\"x\" \t1", "\"x\" y\t2", "3\t\"x\"y"}},
    {"empty lines in one column", "csv", "a\r\n1\r\n\r\n \r\n2\r\n\r\n3\r\n\r\n", .records = {"1", "2", "3"},
     .warns = "3 empty lines, first at line 3 (byte 6)"},
    {"only around it", "csv", "\na\n1\n2\n\n\n", .records = {"1", "2"}},
    {"a separator that never occurs", "csv sep=;", "a,b\n\"x;y\"\n", .records = {"\"x;y\""},
     .warns = "';' never occurs"},
};

static const framing_row comments[] = {
    {"comments", "csv comment=#", "# a; \"b\r\n#\nid,h\n1,\"a\n#b\"\n#3,\"4\n2,#\n#", .header = "id,h",
     .records = {"1,\"a\n#b\"", "2,#"}},
    {"a mark of two bytes", ROWS " comment=//", "/a,b\n//c\n //d,e\n/", .records = {"/a,b", " //d,e", "/"}},
    {"no escape goes on with one", ROWS " comment=# escape=\\", "#a\\\nb,c\\\n#d\n",
     .records = {"b,c\\\n#d"}},
    {"under a row end of its own", ROWS " comment=# record-delimiter=;;", "#a\nb,c\n#d;;#e;;f,g;;",
     .records = {"b,c\n#d", "f,g"}},
    {"they are no empty lines", "csv comment=#", "a\n#\n1\n", .records = {"1"}},
};

TEST(doubtful_rows_hold) {
    check_rows(&kind_csv, doubts, COUNT_OF(doubts));
}

TEST(comment_rows_hold) {
    check_rows(&kind_csv, comments, COUNT_OF(comments));
}

TEST(quoting_rows_hold) {
    check_rows(&kind_csv, quoting, COUNT_OF(quoting));
}

TEST(damaged_rows_hold) {
    check_rows(&kind_csv, damage, COUNT_OF(damage));
}

TEST(head_rows_hold) {
    check_rows(&kind_csv, heads, COUNT_OF(heads));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quoting_rows_hold), cmocka_unit_test(damaged_rows_hold),
        cmocka_unit_test(head_rows_hold),    cmocka_unit_test(doubtful_rows_hold),
        cmocka_unit_test(comment_rows_hold), PROPERTY_TESTS(kind_csv)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
