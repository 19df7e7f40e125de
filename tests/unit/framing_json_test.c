#include "simd/mask.h"
#include "support/properties.h"
#include "support/rows.h"

#include <stdio.h>

static const framing_row valid[] = {
    {"any layout", "json", "{\n\"a\": 1\r\n}{}\t{ \"b\" : [ ] } ",
     .records = {"{\n\"a\": 1\r\n}", "{}", "{ \"b\" : [ ] }"}},
    {"brackets in strings", "json", "{\"}{\":\"]\"}{\"a\":\"[\"}",
     .records = {"{\"}{\":\"]\"}", "{\"a\":\"[\"}"}},
    {"runs of backslashes", "json", "\"\\\\\"\"\\\"\"\"\\\\\\\"\\\\\"",
     .records = {"\"\\\\\"", "\"\\\"\"", "\"\\\\\\\"\\\\\""}},
    {"every escape", "json", "\"\\/\\b\\f\\n\\r\\t\\u00eF\\uD800\"",
     .records = {"\"\\/\\b\\f\\n\\r\\t\\u00eF\\uD800\""}},
    {"the edges of UTF-8", "json", "\"\x7F\xC2\x80\xE0\xA0\x80\xED\x9F\xBF\xF0\x90\x80\x80\xF4\x8F\xBF\xBF\"",
     .records = {"\"\x7F\xC2\x80\xE0\xA0\x80\xED\x9F\xBF\xF0\x90\x80\x80\xF4\x8F\xBF\xBF\""}},
    {"scalars", "json", "-0 1.5E-03\"a\"true{}null\nfalse",
     .records = {"-0", "1.5E-03", "\"a\"", "true", "{}", "null", "false"}},
    {"an array", "json", "[\n {\"a\": [1, 2]},\n \"],[\" ,7,\n []\n]",
     .records = {"{\"a\": [1, 2]}", "\"],[\"", "7", "[]"}},
    {"several arrays", "json", "[1][] {}\n[[2],3]", .records = {"1", "{}", "[2]", "3"}},
    {"arrays as values", "json-values", "[1,2]\n[]\n", .records = {"[1,2]", "[]"}},
    {"unindented elements are no records", "json", "{\"l\":[\n{},\n{}\n]}\n{}",
     .records = {"{\"l\":[\n{},\n{}\n]}", "{}"}},
    {"what Python writes", "json allow-nan", "[NaN,{\"a\":[Infinity,-Infinity]}] -Infinity",
     .records = {"NaN", "{\"a\":[Infinity,-Infinity]}", "-Infinity"}},
    {"strings that hold punctuation", "json", "{}\":\" [1]\"a\" \",\"",
     .records = {"{}", "\":\"", "1", "\"a\"", "\",\""}},
    {"only white space", "json", "\xEF\xBB\xBF \r\n", .records = {NULL}},
    {"a record of the longest length", "json max-record=4", "[1234,   [12]      ,\"ab\"]",
     .records = {"1234", "[12]", "\"ab\""}},
};

/* Each is set aside whole, between two good records. */
#define FAULT(text, reason)                                                                                  \
    {                                                                                                        \
        text, "json-values", "{}\n" text "\n[]", .records = {"{}", "[]"}, .bad = { {3, 2, text, reason} }    \
    }

static const framing_row faults[] = {
    FAULT("[1 2]", "expected , or ]"),
    FAULT("[1,]", "trailing comma"),
    FAULT("[,1]", "expected a value"),
    FAULT("[1:2]", "expected , or ]"),
    FAULT("[\"a\":2]", "expected , or ]"),
    FAULT("[1}", "expected , or ]"),
    FAULT("{\"a\":1]", "expected , or }"),
    FAULT("{\"a\":1,}", "trailing comma"),
    FAULT("{\"a\"}", "expected :"),
    FAULT("{\"a\":}", "expected a value"),
    FAULT("{\"a\",1}", "expected :"),
    FAULT("{\"a\":1:2}", "expected , or }"),
    FAULT("{\"a\":1 \"b\":2}", "expected , or }"),
    FAULT("{1:2}", "expected a key"),
    FAULT("{'a':1}", "double quotes"),
    FAULT("{{}}", "expected a key"),
    FAULT("[01]", "invalid number"),
    FAULT("[-]", "invalid number"),
    FAULT("[+1]", "expected a value"),
    FAULT("[.5]", "expected a value"),
    FAULT("[1.]", "invalid number"),
    FAULT("[1.2.3]", "invalid number"),
    FAULT("[1e+]", "invalid number"),
    FAULT("[1e2e3]", "invalid number"),
    FAULT("[1-2]", "invalid number"),
    FAULT("[NaN]", "--allow-nan"),
    {"other spellings of NaN", "json allow-nan", "[nan,-NaN,Inf,1]", .records = {"1"},
     .bad = {{1, 1, "nan", "expected a value"},
             {5, 1, "-NaN", "invalid number"},
             {10, 1, "Inf", "expected a value"}}},
    FAULT("[True]", "expected a value"),
    FAULT("[nul]", "expected a value"),
    FAULT("[falsey]", "expected a value"),
    FAULT("truefalse", "expected a value"),
    FAULT("// note", "comments"),
    FAULT("[1 /* ] */]", "comments"),
    FAULT("# {}", "comments"),
    FAULT("\x1E{}", "RFC 7464"),
    FAULT("[-Infinity]", "--allow-nan"),
    FAULT("[\f]", "expected a value"),
    FAULT("[\xC2\xA0]", "expected a value"),
    FAULT("\xEF\xBB\xBF{}", "byte-order mark"),
    FAULT("\"a\tb\"", "control"),
    FAULT("\"\\x41\"", "escape"),
    FAULT("\"\\u12G4\"", "escape"),
    FAULT("\"\\u12\"", "escape"),
    FAULT("\"cut", "not closed"),
    FAULT("\"\x80\"", "UTF-8"),
    FAULT("\"\xC0\xAF\"", "UTF-8"),
    FAULT("\"\xE0\x9F\xBF\"", "UTF-8"),
    FAULT("\"\xE6\x9D\"", "UTF-8"),
    FAULT("\"\xED\xA0\x80\"", "UTF-8"),
    FAULT("\"\xF4\x90\x80\x80\"", "UTF-8"),
    FAULT("[\"\xFF\" NaN]", "UTF-8"),
    FAULT("[NaN,\"\xFF\"]", "NaN"),
};

TEST(valid_rows_hold) {
    check_rows(&kind_json, valid, COUNT_OF(valid));
}

TEST(every_kind_of_fault_is_found) {
    check_rows(&kind_json, faults, COUNT_OF(faults));
}

/* The kernel takes 4, 8, 16 and 32 blocks, and then STEP_BYTES at a time, and carries its state from each to
 * the next. The padding is all in one string, so that nothing else there calls for a look at escapes or
 * UTF-8. */
TEST(escapes_and_characters_are_followed_from_one_filling_to_the_next) {
    static const size_t edges[] = {4 * BLOCK, 12 * BLOCK, 28 * BLOCK, 60 * BLOCK, 60 * BLOCK + STEP_BYTES};
    static const char *const middles[] = {"\\\"", "\\\\",     "\\x",          "\\u12",       "\xC2\x80",
                                          "\xC2", "\xE6\x9D", "\xE6\x9D\xB1", "\xF0\x9F\x98"};
    static const framing_row row = {.name = "across a filling", .options = "json-values"};
    for (size_t i = 0; i < COUNT_OF(edges) * COUNT_OF(middles); i++) {
        size_t edge = edges[i / COUNT_OF(middles)];
        for (size_t at = edge - 4; at <= edge + 4; at++) {
            static char text[2 * STEP_BYTES + 8 * BLOCK];
            const char *middle = middles[i % COUNT_OF(middles)];
            int length = snprintf(text, sizeof text, "[\"%*s%s%*s\"]\n[]\n[]\n", (int)at - 2, "", middle,
                                  2 * (int)BLOCK, "");
            check_every_kernel(&row, (slice){(const uint8_t *)text, (size_t)length}, true);
        }
    }
}

TEST(any_byte_may_stand_anywhere_in_an_escape) {
    static const framing_row row = {.name = "a changed escape", .options = "json-values"};
    static const int places[] = {9, BLOCK - 5};
    for (size_t i = 0; i < 256 * strlen("u09aF") * COUNT_OF(places); i++) {
        char text[4 * BLOCK];
        int at = places[i % COUNT_OF(places)];
        int length = snprintf(text, sizeof text, "[\"%*s\\u09aF%*s\"]\n[]\n[]\n", at - 2, "", (int)BLOCK, "");
        text[(size_t)at + 1 + i / COUNT_OF(places) / 256] = (char)(i / COUNT_OF(places));
        check_every_kernel(&row, (slice){(const uint8_t *)text, (size_t)length}, true);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(valid_rows_hold), cmocka_unit_test(every_kind_of_fault_is_found),
        cmocka_unit_test(escapes_and_characters_are_followed_from_one_filling_to_the_next),
        cmocka_unit_test(any_byte_may_stand_anywhere_in_an_escape), PROPERTY_TESTS(kind_json)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
