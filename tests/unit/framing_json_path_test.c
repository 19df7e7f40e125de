#include "support/properties.h"
#include "support/rows.h"

static const framing_row rows[] = {
    {"a namesake deeper down", "path=/r", "{\"m\":{\"r\":[0]},\"r\":[{},\n[2]],\"z\":[9]}",
     .records = {"{}", "[2]"}},
    {"a namesake as a value", "path=/r", "{\"k\":\"r\",\"l\":[\"r\",[0]],\"r\":[1]}", .records = {"1"}},
    {"no array", "path=/r", "{\"r\":{\"r\":[1]}}{\"r\":null}", .records = {"{\"r\":[1]}", "null"}},
    {"an empty array", "path=/r", "{\"r\":[]}", .records = {NULL}},
    {"a key that occurs twice", "path=/r", "{\"r\":[1],\"r\":2}", .records = {"1", "2"}},
    {"indexes", "path=/1/r/0", "[{\"r\":[[0]]},{\"r\":[[1,2],[3]]}][0,{\"r\":{\"0\":4}}]",
     .records = {"1", "2", "4"}},
    {"an index has no leading zero", "path=/01", "[0,1]{\"01\":2}", .records = {"2"}, .warns = "/01"},
    {"escapes in the pointer and the key", "path=/~1~0😀/", "{\"\\/~\\ud83d\\ude00\":{\"\":[1]}}",
     .records = {"1"}},
    {"the empty pointer", "path=", "[1,2]{}", .records = {"1", "2", "{}"}},
    {"values that lack it", "path=/r", "{\"r\":1}{}7", .records = {"1"}, .warns = "2"},
    {"found nowhere", "path=/rows", "{\"Rows\":[1]}", .fails = RECUT_USAGE, .says = "/rows"},
    {"an empty file", "path=/r", "", .records = {NULL}},
    {"surroundings past the record limit", "path=/r max-record=8",
     "{\"m\":[1,2,3,4,5,6,7,8,9],\"r\":[1],\"n\":{\"a\":{\"b\":{}}}}", .records = {"1"}},

    {"a bad element", "path=/r", "{\"r\":[1,{x},3],\"z\":0}", .records = {"1", "3"},
     .bad = {{8, 1, "{x}", "expected a key"}}},
    {"a bad single value", "path=/r", "{\"r\":NaN,\"r\":2}", .records = {"2"},
     .bad = {{5, 1, "NaN", "expected a value"}}},
    {"a fault before the records", "path=/r", "{\"m\":NaN,\"r\":[1]}\n{\"r\":2}", .records = {"2"},
     .bad = {{5, 1, "NaN,\"r\":[1]}", "expected a value"}}, .warns = "1 top-level value"},
    {"a fault in a string after them", "path=/r", "{\"r\":1,\"m\":\"a\xFF}\"}{\"r\":2}",
     .records = {"1", "2"}, .bad = {{13, 1, "\xFF}\"}", "UTF-8"}}},
    {"a comment among the surroundings", "path=/r", "{/*\"r\":0,*/\"r\":[1]}", .records = {"1"},
     .bad = {{1, 1, "/*\"r\":0,*/", "comments"}}},
    {"a document cut off in a record", "path=/r", "{\"r\":[1,{\"a\n{\"r\":[2]}\n{\"r\":[3]}",
     .records = {"1", "2", "3"}, .bad = {{8, 1, "{\"a", "not closed"}}},
    {"a document cut off between records", "path=/r", "{\"r\":[1,\n{\"r\":[2]}\n{\"r\":[3]}",
     .records = {"1", "2", "3"}, .bad = {{9, 2, "", "cut off"}}, .fails_later = "expected , or ]"},
    {"cut off after them", "path=/r", "{\"r\":[1]\n", .records = {"1"}, .bad = {{9, 2, "", "cut off"}}},
};

TEST(rows_hold) {
    check_rows(&kind_json_path, rows, COUNT_OF(rows));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(rows_hold), PROPERTY_TESTS(kind_json_path)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
