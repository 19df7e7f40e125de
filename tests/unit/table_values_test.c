/* The parsers of a table's numbers, dates and types. */
#include "support/effort.h"
#include "support/rng.h"
#include "support/scalar_checks.h"
#include "support/unit.h"
#include "table/scalar.h"
#include "table/type.h"

#include <stdio.h>
#include <time.h>

static void assert_sound(const char *text, const char *fault) {
    if (fault != NULL) {
        fail_msg("%s: %s", text, fault);
    }
}

static numeral scanned(const char *text) {
    numeral n;
    assert_true(numeral_scan(slice_of(text), &plain_marks, &n));
    assert_sound(text, check_number(text));
    return n;
}

TEST(a_double_is_taken_only_if_it_gives_the_number_back) {
    static const char *const kept[] = {"0.1",
                                       "-0.0",
                                       "0e999",
                                       ".5",
                                       "5.",
                                       "1E+2",
                                       "0.30000000000000004",
                                       "0.10000000000000001",
                                       "1.7976931348623157e308",
                                       "5e-324",
                                       "1e23",
                                       "9007199254740992",
                                       "0.5000000000000000000000000",
                                       "5.684341886080802e-14"};
    static const char *const changed[] = {"0.12345678901234567890",
                                          "9007199254740993",
                                          "1e309",
                                          "1e-400",
                                          "1.2345e-323",
                                          "1.100000000000000000",
                                          "0.30000000000000003",
                                          "1e99999999999999999999",
                                          "1.0000000000000000001"};
    double value = 0;
    for (size_t i = 0; i < COUNT_OF(kept) + COUNT_OF(changed); i++) {
        const char *text = i < COUNT_OF(kept) ? kept[i] : changed[i - COUNT_OF(kept)];
        numeral n = scanned(text);
        assert_sound(text, numeral_to_double(&n, &value) == (i < COUNT_OF(kept)) ? NULL : "wrong verdict");
    }
}

TEST(other_text_is_no_number) {
    static const char *const texts[] = {"",    "-",   ".",     "-.",    "e5",   "1e",  "1e+", "1.2.3",
                                        "1,5", "2,5", "0,125", "2,250", "0x10", "1 2", "--1", "nan"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_false(numeral_scan(slice_of(texts[i]), &plain_marks, &(numeral){0}));
    }
}

TEST(random_numbers_agree_with_the_c_library) {
    rng random = {14};
    for (size_t i = 0; i < 40000; i++) {
        char text[80];
        uint64_t bits = rng_word(&random);
        double value = 0;
        memcpy(&value, &bits, sizeof value);
        int digits = 1 + (int)rng_below(&random, 21);
        if (i % 4 == 0) {
            snprintf(text, sizeof text, "%.*g", digits, value);
        } else if (i % 4 == 1) {
            snprintf(text, sizeof text, "%.*g", 15 + digits % 5,
                     ldexp((double)(bits >> 11), -(int)rng_below(&random, 80)));
        } else if (i % 4 == 2) {
            snprintf(text, sizeof text, "%llue-%zu", (unsigned long long)(bits >> rng_below(&random, 16)),
                     rng_below(&random, 30));
        } else {
            snprintf(text, sizeof text, "%s%llu", digits % 2 == 0 ? "-" : "",
                     (unsigned long long)(bits >> rng_below(&random, 64)));
        }
        assert_sound(text, check_number(text));
    }
}

TEST(random_short_texts_agree_with_the_c_library) {
    rng random = {15};
    for (size_t i = 0; i < 40000; i++) {
        static const char bytes[] = "0012345678901234567890123456789...--e+ :\xB0";
        char text[20] = {0};
        for (size_t at = 0, length = rng_below(&random, sizeof text); at < length; at++) {
            text[at] = bytes[rng_below(&random, sizeof bytes - 1)];
        }
        assert_sound(text, check_number(text));
    }
}

TEST(powers_of_ten_agree_with_the_c_library) {
    for (int zeros = 14; zeros < 20; zeros++) {
        for (int exponent = -30; exponent <= 2; exponent++) {
            char text[40];
            snprintf(text, sizeof text, "1%0*de%d", zeros, 0, exponent);
            assert_sound(text, check_number(text));
        }
    }
}

TEST(decimals_are_never_rounded) {
    static const struct {
        const char *text;
        bool fits;
        int64_t scaled;
    } cases[] = {{"999.99", true, 99999}, {"-1.5", true, -150},  {"1.2500", true, 125}, {"0001", true, 100},
                 {"1e2", true, 10000},    {"125e-2", true, 125}, {"0.000", true, 0},    {"1000", false, 0},
                 {"1.255", false, 0},     {"1e-3", false, 0},    {"1e40", false, 0}};
    int128 value = 0;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        numeral n = scanned(cases[i].text);
        assert_int_equal(numeral_to_decimal(&n, 5, 2, &value), cases[i].fits);
        assert_true(!cases[i].fits || value == cases[i].scaled);
    }
    numeral widest = scanned("9999999999999999999.9999999999999999999");
    assert_true(numeral_to_decimal(&widest, 38, 19, &value));
    assert_true(value + 1 == (int128)10000000000000000000U * 10000000000000000000U);
    assert_false(numeral_to_decimal(&widest, 38, 20, &value));
}

TEST(days_agree_with_the_c_library) {
    enum { FIRST_DAY = -719162, LAST_DAY = 2932896 };
    for (time_t day = FIRST_DAY; day <= LAST_DAY; day += day < 0 || day > 50000 ? 37 : 1) {
        struct tm parts;
        gmtime_r(&(time_t){day * 86400}, &parts);
        char text[40];
        snprintf(text, sizeof text, "%04d-%02d-%02d", parts.tm_year + 1900, parts.tm_mon + 1, parts.tm_mday);
        datetime parsed;
        assert_true(datetime_parse_iso(slice_of(text), &parsed));
        assert_true(parsed.microseconds == day * MICROSECONDS_PER_DAY && !parsed.has_time);
    }
}

/* FORMAT is NULL for ISO 8601. MOMENT, in UTC, is NULL if TEXT is refused. */
static const struct {
    const char *format, *text, *moment;
} moments[] = {
    {NULL, "2024-03-01 00:30+01:00", "2024-02-29T23:30:00"},
    {NULL, "2024-03-01T10:00:00,5-0130", "2024-03-01T11:30:00.5"},
    {NULL, "2024-03-01 10:00:00 +02", "2024-03-01T08:00:00"},
    {NULL, "1969-12-31T23:59:59.999999000Z", "1969-12-31T23:59:59.999999"},
    {NULL, "2024-03-01T10:00:00.1234567", "2024-03-01T10:00:00.123456700"},
    {NULL, "2024-03-01T10:00:00.1234567891", NULL},
    {NULL, "2024-03-01 10:00:00+00:19:32", "2024-03-01T09:40:28"},
    {NULL, "2024-03-01 10:00:00+00:19:60", NULL},
    {NULL, "2024-03-01 12:05 am UTC", "2024-03-01T00:05"},
    {NULL, "2024-03-01 13:05 PM", NULL},
    {NULL, "2024-03-01 10:00 EST", NULL},
    {"%d/%m/%y", "3/04/24 9:30:15 PM", "2024-04-03T21:30:15"},
    {NULL, "2024-03-01T10:00:00.", NULL},
    {NULL, "2016-12-31T23:59:60Z", NULL},
    {NULL, "2024-03-01T24:00:00", NULL},
    {NULL, "2024-03-01T10:00+24:00", NULL},
    {NULL, "2023-02-29", NULL},
    {NULL, "1900-02-29", NULL},
    {NULL, "0000-01-01", NULL},
    {NULL, "2024-3-1", NULL},
    {"%d/%m/%Y", "3/04/2024", "2024-04-03"},
    {"%m/%d/%y", "03/04/69", "1969-03-04"},
    {"%d.%m.%Y %H:%M", "03.04.2024", "2024-04-03"},
    {"%d.%m.%Y %H:%M", "03.04.2024 9", NULL},
    {"%M %d.%m.%Y %H", "30 03.04.2024 9", "2024-04-03T09:30"},
    {"%M %d.%m.%Y %H", "30 03.04.2024", NULL},
    {"%p %d.%m.%Y %I", "PM 03.04.2024", NULL},
    {"%z %d.%m.%Y %H", "+02:00 03.04.2024", NULL},
    {"%Y%m%d", "20240403", "2024-04-03"},
    {"%Y%m%d", "2024111", NULL},
    {"%a %b %d %Y %I:%M:%S.%f %p", "Wed APR  3 2024 12:05:06.07 am", "2024-04-03T00:05:06.07"},
    {"%d %B %Y %I %p", "3 September 2024 1 PM", "2024-09-03T13:00"},
    {"%d/%b/%Y:%H:%M:%S %z", "10/Oct/2000:13:55:36 -0700", "2000-10-10T20:55:36"},
    {"%d/%m/%Y", "31/04/2024", NULL},
    {"%d/%m/%Y", "03/04", NULL},
    {"%d/%m/%Y", "03/04/2024 10", NULL},
};

TEST(moments_are_read_whole_or_not_at_all) {
    for (size_t i = 0; i < COUNT_OF(moments); i++) {
        recut_error err;
        datetime parsed;
        datetime wanted;
        slice text = slice_of(moments[i].text);
        const char *format = moments[i].format;
        assert_true(format == NULL || date_format_check(format, &err) == RECUT_OK);
        bool is_read =
            format != NULL ? datetime_parse(text, format, &parsed) : datetime_parse_iso(text, &parsed);
        bool is_right = moments[i].moment == NULL
                            ? !is_read
                            : is_read && datetime_parse_iso(slice_of(moments[i].moment), &wanted) &&
                                  parsed.microseconds == wanted.microseconds &&
                                  parsed.nanoseconds == wanted.nanoseconds;
        assert_sound(moments[i].text, is_right ? check_datetime(moments[i].text, "") : "it is misread");
    }
}

TEST(a_type_holds_its_values_however_they_are_cut) {
    static const char *const pieces[] = {"7",
                                         "0",
                                         "1200",
                                         "1.5",
                                         "1.50",
                                         "1.200",
                                         "1.234",
                                         "1,5",
                                         "1,234",
                                         "1,234.5",
                                         "1 234",
                                         "1 234,5",
                                         "1'234",
                                         "1.234,5",
                                         "1,234,567",
                                         "192.168.100.200",
                                         "2E10",
                                         "1,234e5",
                                         "007",
                                         "NA",
                                         "NaN",
                                         "true",
                                         "20240131",
                                         "2024-01-31",
                                         "2024-01-02",
                                         "2024-1-2",
                                         "9999-12-31",
                                         "2024-01-31 9:30",
                                         "2024-01-31T10:00:00.1234567",
                                         "2024-01-31T10:00:00.0000000",
                                         "2024-01-31 10:00Z",
                                         "13/04/2024",
                                         "03/04/2024",
                                         "04/04/2024",
                                         "04/13/2024 9:30 PM",
                                         "13.04.2024",
                                         "13/04/24",
                                         "2024/01/31",
                                         "31 Jan 2024",
                                         "Jan 31, 2024",
                                         "10:30:00",
                                         "10:30",
                                         "x"};
    rng random = {test_seed()};
    for (size_t round = 0; round < trials_for(4000); round++) {
        char text[400] = "";
        /* Neighbours in the list are alike, so that many columns get a type. */
        size_t first = rng_below(&random, COUNT_OF(pieces));
        for (size_t count = 1 + rng_below(&random, 4); count > 0; count--) {
            const char *piece = pieces[(first + rng_below(&random, 8)) % COUNT_OF(pieces)];
            snprintf(text + strlen(text), sizeof text - strlen(text), "%s|", piece);
            assert_sound(piece, check_datetime(piece, ""));
        }
        assert_sound(text, check_column(text));
    }
}

TEST(a_date_format_must_settle_every_part) {
    static const char *const formats[] = {"dd/MM/yyyy",  "%d/%m",          "%d/%m/%Y %",  "%d/%m/%Y %Z",
                                          "%d/%d/%m/%Y", "%d/%m/%Y %I:%M", "%d/%m/%Y %M", "%d/%m/%Y %z"};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        recut_error err;
        assert_int_equal(date_format_check(formats[i], &err), RECUT_USAGE);
        assert_mentions(err.text, OPTION("date-format"));
    }
}

static void assert_types(const char *text, recut_status status, const char *outcome) {
    recut_error err;
    data_type columns = {0};
    buffer described = {0};
    assert_int_equal(types_parse(slice_of(text), &columns, &err), status);
    assert_int_equal(type_describe(&columns, &described, &err), RECUT_OK);
    assert_mentions(status == RECUT_OK ? (const char *)described.data : err.text, outcome);
    assert_sound(text, check_types(text));
    buffer_free(&described);
    type_free(&columns);
}

TEST(types_are_parsed) {
    assert_types("id:string,total:decimal(12,2)", RECUT_OK, "<id:string,total:decimal(12,2)>");
    assert_types(" a : DOUBLE , dc:date:date32[day]", RECUT_OK, "<a:float64,\"dc:date\":date32>");
    assert_types("price (EUR):decimal128(5, 0)", RECUT_OK, "<\"price (EUR)\":decimal(5,0)>");
    assert_types("\"a,\"\"b\":timestamp[us, tz=UTC],\"\":bool", RECUT_OK,
                 "<\"a,\"\"b\":timestamp[us,UTC],\"\":bool>");
    assert_types("a:list<item: struct<b: list<int8>, c: source>>", RECUT_OK,
                 "<a:list<struct<b:list<int8>,c:source>>>");
    assert_types("a:integer", RECUT_USAGE, "has \"integer\" where it needs a type: string");
    assert_types("a:timestamp[ps]", RECUT_USAGE, "needs a type");
    assert_types("a,b:bool", RECUT_USAGE, "a name, a colon and a type");
    assert_types("a:bool,", RECUT_USAGE, "ends where it needs a name");
    assert_types("a:bool,a:bool", RECUT_USAGE, "\"a\" twice");
    assert_types("a:decimal(39,2)", RECUT_USAGE, "1 to 38");
    assert_types("a:decimal(2,3)", RECUT_USAGE, "1 to 38");
    assert_types("a:list<bool", RECUT_USAGE, "\">\"");
    assert_types("a:bool>", RECUT_USAGE, "a comma");
    assert_types("\"a:bool", RECUT_USAGE, "quote");
    assert_types("\xFF:bool", RECUT_USAGE, "UTF-8");
}

TEST(types_nest_only_so_deep) {
    recut_error err;
    buffer text = {0};
    for (size_t i = 0; i < 2000; i++) {
        assert_int_equal(buffer_printf(&text, &err, "%s", i == 0 ? "a:" : "list<"), RECUT_OK);
    }
    assert_types((const char *)text.data, RECUT_USAGE, "more than 60 levels");
    buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_double_is_taken_only_if_it_gives_the_number_back),
        cmocka_unit_test(other_text_is_no_number),
        cmocka_unit_test(random_numbers_agree_with_the_c_library),
        cmocka_unit_test(random_short_texts_agree_with_the_c_library),
        cmocka_unit_test(powers_of_ten_agree_with_the_c_library),
        cmocka_unit_test(decimals_are_never_rounded),
        cmocka_unit_test(days_agree_with_the_c_library),
        cmocka_unit_test(moments_are_read_whole_or_not_at_all),
        cmocka_unit_test(a_type_holds_its_values_however_they_are_cut),
        cmocka_unit_test(a_date_format_must_settle_every_part),
        cmocka_unit_test(types_are_parsed),
        cmocka_unit_test(types_nest_only_so_deep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
