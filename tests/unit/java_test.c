/* Java's rules for text and numbers. tests/hadoop compares them with a JVM's on random values. */
#include "base/integer.h"
#include "hadoop_streaming/java.h"
#include "support/unit.h"

#include <math.h>
#include <stdio.h>

#define LOST "\xEF\xBF\xBD"

TEST(spells_doubles) {
    static const struct {
        double value;
        const char *text;
    } rows[] = {
        {0, "0.0"},
        {-0.0, "-0.0"},
        {100, "100.0"},
        {9999999, "9999999.0"},
        {1e7, "1.0E7"},
        {12345678.9, "1.23456789E7"},
        {0.001, "0.001"},
        {0.0025, "0.0025"},
        {-9e-4, "-9.0E-4"},
        {0.1, "0.1"},
        {1.0 / 3, "0.3333333333333333"},
        {4.9e-324, "4.9E-324"},
        {1.7976931348623157e308, "1.7976931348623157E308"},
        {INFINITY, "Infinity"},
        {-INFINITY, "-Infinity"},
        {NAN, "NaN"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_string_equal(java_double_spelled(rows[i].value).text, rows[i].text);
    }
}

static bool parses_as_double(const char *text, double *value) {
    char copy[32];
    snprintf(copy, sizeof copy, "%s", text);
    return java_parse_double(copy, strlen(copy), value);
}

TEST(parses_doubles) {
    static const char *const halves[] = {".5", "+0.5", " 5e-1\t", "0.5f", "0.5D", "0x1p-1"};
    static const char *const refused[] = {"",     " ",   ".",   "1e",  "1,5", "1 2",
                                          "0x10", "inf", "nan", "1dd", "--1"};
    double value = 0;
    for (size_t i = 0; i < COUNT_OF(halves); i++) {
        assert_true(parses_as_double(halves[i], &value) && value == 0.5);
    }
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        assert_false(parses_as_double(refused[i], &value));
    }
}

TEST(parses_longs) {
    static const char *const refused[] = {
        "", "-", " 1", "1 ", "1.0", "9223372036854775808", "-9223372036854775809"};
    int64_t value = 0;
    assert_true(integer_parse(slice_of("-9223372036854775808"), &value) && value == INT64_MIN);
    assert_true(integer_parse(slice_of("+007"), &value) && value == 7);
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        assert_false(integer_parse(slice_of(refused[i]), &value));
    }
}

TEST(repairs_text) {
    static const char *const rows[][2] = {
        {"é", "é"},
        {"\x80x\xFF", LOST "x" LOST},
        {"\xC0\x80", LOST LOST},
        {"\xE0\x80\x80", LOST LOST LOST},
        {"\xED\xA0\x80", LOST},
        {"\xF0\x9F\x98x\xE2\x82", LOST "x" LOST},
    };
    buffer room = {0};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        slice repaired;
        recut_error err;
        assert_int_equal(java_repair(slice_of(rows[i][0]), &room, &repaired, &err), RECUT_OK);
        assert_true(slice_equal(repaired, slice_of(rows[i][1])));
    }
    buffer_free(&room);
}

TEST(hashes_utf16_units) {
    assert_int_equal(java_string_hash(slice_of("hello")), 99162322);
    assert_int_equal(java_string_hash(slice_of("😀")), 31 * 0xD83D + 0xDE00);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spells_doubles),     cmocka_unit_test(parses_doubles),
        cmocka_unit_test(parses_longs),       cmocka_unit_test(repairs_text),
        cmocka_unit_test(hashes_utf16_units),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
