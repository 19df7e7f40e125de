/* Where reading resumes after bad JSON. */
#include "support/rows.h"
#include "support/unit.h"

static const framing_row top_level[] = {
    {"a record cut short", "json", "{\n \"n\":\n{\n \"n\": 3\n}\n{}", .records = {"{\n \"n\": 3\n}", "{}"},
     .bad = {{0, 1, "{\n \"n\":", "expected , or } at '{}' on line 6"}}},
    {"a string cut short", "json", "{\"a\":\"x}\r\n{\"a\":1}\r\n", .records = {"{\"a\":1}"},
     .bad = {{0, 1, "{\"a\":\"x}", "not closed"}}},
    {"a string cut after a space", "json", "{\"a\":\"x \n{}", .records = {"{}"},
     .bad = {{0, 1, "{\"a\":\"x", "not closed"}}},
    {"two in a row cut short", "json", "{\"a\":\n{\"b\":\n{}\n{}\n", .records = {"{}", "{}"},
     .bad = {{0, 1, "{\"a\":", "on line 4"}, {6, 2, "{\"b\":", "on line 4"}}},
    {"the brackets close", "json", "{\"a\":[NaN,\"}\"]}{}", .records = {"{}"},
     .bad = {{0, 1, "{\"a\":[NaN,\"}\"]}", "expected a value"}}},
    {"pieces are no records", "json", "{\n\"n\":NaN,\n\"l\":[\n{\"x\":1},\n{\"x\":2}\n]\n}\n{}",
     .records = {"{}"},
     .bad = {{0, 1, "{\n\"n\":NaN,\n\"l\":[\n{\"x\":1},\n{\"x\":2}\n]\n}", "expected a value"}}},
    {"a deeper line is no record", "json", " {\"a\":\n  {}\n {\"a\":1}", .records = {"{\"a\":1}"},
     .bad = {{1, 1, "{\"a\":\n  {}", "on line 3"}}},
    {"a line of prose", "json", "{}\nwarning: disk, full\n{}", .records = {"{}", "{}"},
     .bad = {{3, 2, "warning: disk, full", "expected a value"}}},
    {"scalars after a bad object", "json", "{x}\n2\n{\"a\"\n\"b\"\n", .records = {"2", "\"b\""},
     .bad = {{0, 1, "{x}", "expected a key"}, {6, 3, "{\"a\"", "expected :"}}},
    {"a scalar in place of a closing bracket", "json", "{\n \"a\": []\n12\n{}", .records = {"{}"},
     .bad = {{0, 1, "{\n \"a\": []\n12", "expected , or }"}}},
    {"a bracket too many", "json", "{}}\n{}", .records = {"{}", "{}"},
     .bad = {{2, 1, "}", "expected a value"}}},
    {"the rest of a record that closed early", "json", "{\"a\":1},\"b\":{\"c\":2}}\n{}", .records = {"{}"},
     .bad = {{0, 1, "{\"a\":1},\"b\":{\"c\":2}}", "what follows"}}, .fails_later = "expected a value"},
    {"records that are commented out", "json", "/*\n{}\n*/\n// {}\n# {}\n1 /*\n{}", .records = {"1"},
     .bad = {{0, 1, "/*\n{}\n*/", "comments"},
             {9, 4, "// {}", "comments"},
             {15, 5, "# {}", "comments"},
             {22, 6, "/*\n{}", "comments"}}},
    {"a record commented out inside a bad one", "json", "{\"a\":1,\n/*\n{\"a\":2}\n*/\n{\"a\":3}",
     .records = {"{\"a\":3}"}, .bad = {{0, 1, "{\"a\":1,\n/*\n{\"a\":2}\n*/", "comments"}}},
    {"a [ for a {", "json", "[\"a\":1}\n{}\n{}", .records = {"{}", "{}"}, .bad = {{1, 1, "\"a\":1}", "key"}},
     .fails_later = "expected , or ]"},
    {"the file starts in a record", "json", "\"a\": 1, \"b\": [2]}\n{}", .records = {"{}"},
     .bad = {{0, 1, "\"a\": 1, \"b\": [2]}", "key"}}},
    {"the file ends in a record", "json", "{}{\"a\":[\n", .records = {"{}"},
     .bad = {{2, 1, "{\"a\":[", "cut off"}}},
    {"still open at the limit", "json max-record=8", "{\"a\":\n{}\n      \n{}", .records = {"{}", "{}"},
     .bad = {{0, 1, "{\"a\":", "--max-record"}}},
    {"a stretch too long", "json max-record=8", "{}{\"a\":1234}{}", .records = {"{}"}, .fails = RECUT_LIMIT,
     .says = "--max-record"},
};

static const framing_row in_arrays[] = {
    {"on one line", "json", "[{},{\"n\":NaN},x y,3]", .records = {"{}", "3"},
     .bad = {{4, 1, "{\"n\":NaN}", "expected a value"}, {14, 1, "x y", "expected a value"}}},
    {"an element cut short", "json", "[\n {\"n\": \"cut\n {\"n\": 3},\n 4\n]\n",
     .records = {"{\"n\": 3}", "4"}, .bad = {{3, 2, "{\"n\": \"cut", "not closed"}}},
    {"the last element cut short", "json", "[\n {\"n\": [\n]\n{}", .records = {"{}"},
     .bad = {{3, 2, "{\"n\": [", "on line 4"}}},
    {"no comma before a bracket", "json", "[{}\n{}]", .records = {"{}", "{}"},
     .bad = {{4, 2, "", "expected , or ]"}}},
    {"no comma before a scalar", "json", "[1 2,3]", .records = {"1", "3"},
     .bad = {{3, 1, "2", "expected , or ]"}}},
    {"commas too many", "json", "[,1,,2,]3", .records = {"1", "2", "3"},
     .bad = {{1, 1, ",", "comma"}, {4, 1, ",", "comma"}, {7, 1, "]", "comma"}}},
    {"a comment keeps the comma", "json", "[1 /*,2*/,3 // ,4\n]", .records = {"1", "3"},
     .bad = {{3, 1, "/*,2*/", "comments"}, {12, 1, "// ,4", "comments"}}},
    {"a key is no record", "json", "[{\"t\":\"a\"],\"id\":1},{\"id\":2}]", .records = {"{\"id\":2}"},
     .bad = {{1, 1, "{\"t\":\"a\"],\"id\":1}", "expected , or }"}}},
    {"a quote lost on one line", "json", "[{\"a\":x\"},{\"a\":2}]", .records = {"{\"a\":2}"},
     .bad = {{1, 1, "{\"a\":x\"}", "expected a value"}}},
    {"a brace lost", "json", "[{\"a\":1},\"a\":2},{}]", .records = {"{\"a\":1}", "{}"},
     .bad = {{9, 1, "\"a\":2}", "key"}}, .fails_later = "expected , or ]"},
    {"a ] for a comma", "json", "[{}]{},{}]", .records = {"{}", "{}", "{}"}, .bad = {{3, 1, "]", "goes on"}},
     .fails_later = "expected a value"},
    {"a [ too many", "json", "[{},[{},{}]", .records = {"{}", "{}", "{}"}, .bad = {{4, 1, "[", "not closed"}},
     .fails_later = "cut off"},
    {"a row that is not closed", "json", "[\n[1,2,\n[3],\n[4]\n]", .records = {"[3]", "[4]"},
     .bad = {{2, 2, "[1,2,", "not closed"}}, .fails_later = "cut off"},
    {"such a row on one line", "json", "[[1,2,[3],[4]]", .records = {"[4]"},
     .bad = {{1, 1, "[1,2,[3]", "not closed"}}, .fails_later = "cut off"},
    {"a row that has lost its [", "json", "[[0],[1],2,3,4],[5]]", .records = {"[0]", "[5]"},
     .bad = {{5, 1, "[1],2,3,4]", "what follows"}}, .fails_later = "expected a value"},
    {"a bracket among scalars", "json", "[1,{2,3,4]", .records = {"1", "3", "4"},
     .bad = {{3, 1, "{2,", "expected a key"}}},
    {"cut off after an element", "json", "[{},\n{}", .records = {"{}", "{}"}, .bad = {{7, 2, "", "cut off"}}},
    {"cut off after a comma", "json", "[{},\n", .records = {"{}"}, .bad = {{5, 2, "", "cut off"}}},
    {"cut off in what may be a longer number", "json", "[1,23", .records = {"1"},
     .bad = {{3, 1, "23", "cut off"}}},
    {"cut off at once", "json", "[", .bad = {{1, 1, "", "cut off"}}},
    {"cut off in an element", "json", "[{},{\"a\"\n", .records = {"{}"},
     .bad = {{4, 1, "{\"a\"", "cut off"}}},
};

TEST(top_level_rows_hold) {
    check_rows(&kind_json, top_level, COUNT_OF(top_level));
}

TEST(array_rows_hold) {
    check_rows(&kind_json, in_arrays, COUNT_OF(in_arrays));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(top_level_rows_hold),
                                       cmocka_unit_test(array_rows_hold)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
