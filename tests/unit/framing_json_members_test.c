#include "support/properties.h"
#include "support/rows.h"

static const framing_row rows[] = {
    {"any value", "members=", "{\"a\":1, \"b\" :\n[2],\"\\\"\":\"}\",\"a\":{\"c\":null}}",
     .records = {"\"a\":1", "\"b\" :\n[2]", "\"\\\"\":\"}\"", "\"a\":{\"c\":null}"}},
    {"a namesake deeper down", "members=/r", "{\"m\":{\"r\":{\"x\":0}},\"r\":{\"y\":{}},\"z\":{\"w\":9}}",
     .records = {"\"y\":{}"}},
    {"an empty object", "members=/r", "{\"r\":{ }}", .records = {NULL}},
    {"several documents", "members=", "{\"a\":1}\n{}{\"b\":2}", .records = {"\"a\":1", "\"b\":2"}},
    {"an index", "members=/1", "[{\"a\":1},{\"b\":2}]", .records = {"\"b\":2"}},
    {"values that have no object there", "members=/r", "{\"r\":{\"a\":1}}{\"r\":[{\"b\":2}]}{\"r\":null}",
     .records = {"\"a\":1"}, .warns = "2"},
    {"an array", "members=", "[{\"a\":1}]", .fails = RECUT_USAGE, .says = "no object"},
    {"found nowhere", "members=/users", "{\"Users\":{}}", .fails = RECUT_USAGE, .says = "/users"},
    {"an object past the record limit", "members= max-record=8", "{\"a\":1,\"b\":2,\"c\":3}",
     .records = {"\"a\":1", "\"b\":2", "\"c\":3"}},
    {"a string after the object", "members=", "{\"a\":1}\"b\" \":\"", .records = {"\"a\":1"}, .warns = "2"},

    {"a bad value", "members=/r", "{\"r\":{\"a\":1,\"b\":{\"x\":NaN,\"y\":2},\"c\":3},\"z\":0}",
     .records = {"\"a\":1", "\"c\":3"}, .bad = {{12, 1, "\"b\":{\"x\":NaN,\"y\":2}", "expected a value"}}},
    {"a name without quotes", "members=", "{a:1,\"b\":2}", .records = {"\"b\":2"},
     .bad = {{1, 1, "a:1", "expected a key"}}},
    {"a string cut short", "members=", "{\n \"a\": {\"x\": \"cu\n \"b\": {\"x\": 1}\n}",
     .records = {"\"b\": {\"x\": 1}"}, .bad = {{3, 2, "\"a\": {\"x\": \"cu", "not closed"}}},
    {"no comma", "members=", "{\"a\":{}\n\"b\":2}", .records = {"\"a\":{}", "\"b\":2"},
     .bad = {{8, 2, "", "expected , or }"}}},
    {"commas too many", "members=", "{\"a\":1,,\"b\":2,}", .records = {"\"a\":1", "\"b\":2"},
     .bad = {{7, 1, ",", "too many"}, {14, 1, "}", "trailing"}}},
    {"a } too many", "members=/r", "{\"r\":{},\"b\":{}}}", .records = {"\"b\":{}"},
     .bad = {{6, 1, "}", "goes on"}}, .fails_later = "expected a value"},
    {"cut off in a member", "members=", "{\"a\":1,\"b\":{\"c\":{\"c\":1},\"d\":2", .records = {"\"a\":1"},
     .bad = {{7, 1, "\"b\":{\"c\":{\"c\":1},\"d\":2", "cut off"}}},
    {"cut off after one", "members=", "{\"a\":{}", .records = {"\"a\":{}"}, .bad = {{7, 1, "", "cut off"}}},
    {"a document cut off", "members=", "{\"a\":1,\"b\":{\"c\n{\"d\":2}\n", .records = {"\"a\":1", "\"d\":2"},
     .bad = {{7, 1, "\"b\":{\"c", "not closed"}}},
};

TEST(rows_hold) {
    check_rows(&kind_json_members, rows, COUNT_OF(rows));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(rows_hold), PROPERTY_TESTS(kind_json_members)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
