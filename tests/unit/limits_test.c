/* The stated limits, and time that stays linear on files made to defeat it. */
#include "support/effort.h"
#include "support/examine.h"
#include "support/kernels.h"
#include "support/unit.h"

#include <time.h>

/* A file is made of pieces, each repeated. */
typedef struct {
    const char *text;
    size_t times;
} piece;

typedef struct {
    const char *options;
    piece pieces[5];
    size_t records, stretches;
    recut_status fails;
    bool costly;      /* so it is read in fewer ways */
    const char *says; /* in the failure or a reason */

} long_row;

static buffer assemble(const long_row *row) {
    buffer bytes = {0};
    for (const piece *p = row->pieces; p < row->pieces + COUNT_OF(row->pieces); p++) {
        add_repeated(&bytes, p->text, p->times);
    }
    return bytes;
}

/* Sanitized builds are too slow for long files: they read the same damage, and leave growth to the others. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
enum { MANY = 2000 };
#else
enum { MANY = 100000 };
#endif

/* Linear work on these files takes a few seconds at most, and quadratic work minutes. */
enum { MOST_CPU_SECONDS = 30 };

static outcome read_in_time(const sample *s, test_config w) {
    outcome o = {0};
    buffer complaint = {0};
    clock_t start = clock();
    if (!read_one_config(s, w, &o, &complaint) || (clock() - start) / CLOCKS_PER_SEC >= MOST_CPU_SECONDS) {
        config_describe(w, &complaint);
        fail_msg("%s on %.40s: wrong or too slow: %s", s->options, (const char *)s->bytes.data,
                 text_of(&complaint));
    }
    return o;
}

static void check_long_row(const long_row *row) {
    buffer bytes = assemble(row);
    sample s = {.options = row->options, .bytes = buffer_slice(&bytes), .rejects = true};
    outcome plain = read_in_time(&s, plain_config());
    const char *words = text_of(plain.status != RECUT_OK ? &plain.messages : &plain.reasons);
    bool counts_hold = extent_count(&plain.records) == row->records &&
                       (row->fails != RECUT_OK || extent_count(&plain.stretches) == row->stretches);
    if (plain.status != row->fails || !counts_hold ||
        (row->says != NULL && strstr(words, row->says) == NULL)) {
        fail_msg("%s on %.40s: %zu records, %zu stretches, status %d: %.200s", row->options, text_of(&bytes),
                 extent_count(&plain.records), extent_count(&plain.stretches), (int)plain.status, words);
    }
    isa fastest = kernels_under_test()->each[kernels_under_test()->count - 1];
    const test_config configs[] = {{BY_INPUT_SET, fastest, 3, 1000, 0},
                                   {BY_INPUT_SET, fastest, 3, GIB, 4096},
                                   {BY_CURSOR, fastest, 1, 100, 0}};
    for (size_t i = 0; i < (row->costly ? 1 : COUNT_OF(configs)); i++) {
        outcome o = read_in_time(&s, configs[i]);
        buffer complaint = {0};
        if (!outcomes_agree(&plain, &o, &complaint) || !wordings_agree(&plain, &o, &complaint)) {
            fail_msg("%s on %.40s, way %zu: %s", row->options, text_of(&bytes), i, text_of(&complaint));
        }
        outcome_free(&o);
    }
    outcome_free(&plain);
    buffer_free(&bytes);
}

static void check_long_rows(const long_row *rows, size_t count) {
    for (size_t i = 0; i < count; i += test_stride()) {
        check_long_row(&rows[i]);
    }
}

TEST(nesting_stops_at_1024_levels) {
    static const long_row rows[] = {
        {"json-values", {{"[", 1024}, {"]", 1024}, {"{}", 1}}, .records = 2},
        {"json-values", {{"[", 1025}, {"]", 1025}, {"{}", 1}}, .records = 1, .stretches = 1, .says = "1,024"},
        {"json", {{"{\"a\":[", 512}, {"]}", 512}}, .records = 1},
        {"json", {{"{\"a\":[", 512}, {"{}", 1}, {"]}", 512}}, .records = 0, .stretches = 1, .says = "1,024"},
        {"path=/r", {{"{\"r\":1,\"m\":", 1}, {"[", 1023}, {"]", 1023}, {"}", 1}}, .records = 1},
        {"path=/r",
         {{"{\"r\":1,\"m\":", 1}, {"[", 1024}, {"]", 1024}, {"}", 1}},
         .records = 1,
         .stretches = 1,
         .says = "1,024"},
        {"xml=e", {{"<r>", 1024}, {"<e>", 1024}, {"</e>", 1024}, {"</r>", 1024}}, .records = 1},
        {"xml=e", {{"<e>", 1025}, {"</e>", 1024}}, .records = 1, .stretches = 1, .says = "nesting"},
        {"xml=e", {{"<e/>", 1}, {"<r>", 1025}}, .records = 1, .fails = RECUT_LIMIT, .says = "nesting"},
        {"json", {{"[", MIB}}, .records = 0, .stretches = 1, .says = "1,024"},
    };
    check_long_rows(rows, COUNT_OF(rows));
}

TEST(a_delimiter_may_have_1024_bytes) {
    buffer options = {0};
    add_text(&options, "record-delimiter=");
    add_repeated(&options, "\\n", 1024);
    check_long_row(&(long_row){
        text_of(&options), {{"a", 1}, {"\r\n", 1023}, {"b", 1}, {"\r\n", 3000}, {"c", 1}}, .records = 3});
    check_long_row(&(long_row){text_of(&options), {{"\n", 1023}, {"b\n", 1}, {"\r\n", 1023}}, .records = 1});
    add_text(&options, "x");
    recut_options *refusing = recut_options_new();
    recut_error err;
    assert_int_equal(
        recut_options_set(refusing, "record-delimiter", strchr(text_of(&options), '=') + 1, &err),
        RECUT_USAGE);
    assert_mentions(err.text, "1024");
    recut_options_free(refusing);
    buffer_free(&options);
}

TEST(a_long_delimiter_that_almost_matches_everywhere_is_sought_in_linear_time) {
    buffer options = {0};
    add_text(&options, "record-delimiter=");
    add_repeated(&options, "a", 1000);
    add_text(&options, "ba");
    check_long_row(&(long_row){text_of(&options), {{"a", 80 * MANY}, {"bac", 1}}, .records = 2});
    buffer_free(&options);
}

TEST(the_match_limit_is_fatal_and_a_full_jit_stack_is_not) {
    static const long_row rows[] = {
        {"start=(*LIMIT_MATCH=10000)^(a+)+$",
         {{"a\n", 3}, {"a", 40}, {"b\na\n", 1}},
         .records = 2,
         .fails = RECUT_LIMIT,
         .says = "PCRE2"},
        {"start=^(a|b)*c", {{"c\n", 1}, {"ab", 20000}, {"c\nc\n", 1}}, .records = 3},
    };
    check_long_rows(rows, COUNT_OF(rows));
}

TEST(records_may_be_longer_than_a_range_but_not_than_the_limit) {
#define TOO_LONG .fails = RECUT_LIMIT, .says = "--max-record"
    static const long_row rows[] = {
        {"lines=1 max-record=1M", {{"x", MIB}, {"\r\n", 1}, {"x", MIB + 1}}, .records = 1, TOO_LONG},
        {"record-delimiter=xy max-record=1M",
         {{"x", MIB + 1}, {"y", 1}, {"x", MIB + 1}},
         .records = 1,
         TOO_LONG},
        {"start=^y max-record=1M",
         {{"y\n", 1}, {"x\n", MIB / 2 - 1}, {"y\n", 1}, {"x\n", MIB / 2}},
         .records = 1,
         TOO_LONG},
        {"json max-record=1M",
         {{"\"", 1}, {"x", MIB - 2}, {"\"\"", 1}, {"x", MIB - 1}, {"\"", 1}},
         .records = 1,
         TOO_LONG},
        {"csv no-header max-record=1M",
         {{"\"", 1}, {"x\n", MIB / 2 - 1}, {"\"\n", 1}, {"x", MIB + 1}},
         .records = 1,
         TOO_LONG},
        {"xml=e max-record=1M",
         {{"<e>", 1}, {"x", MIB - 7}, {"</e><e>", 1}, {"x", MIB - 6}, {"</e>", 1}},
         .records = 1,
         TOO_LONG},
        {"fasta max-record=1M", {{">", 1}, {"A", MIB - 1}, {"\n>", 1}, {"A", MIB}}, .records = 1, TOO_LONG},
        {"fastq max-record=1M",
         {{"@\n", 1}, {"A\n", MIB / 8}, {"+\n", 1}, {"@\n", MIB / 8}, {"x", MIB + 1}},
         .records = 1,
         TOO_LONG},
    };
    check_long_rows(rows, COUNT_OF(rows));
}

TEST(what_lies_between_records_has_no_limit) {
    static const long_row rows[] = {
        {"json max-record=1K", {{"[1", 1}, {" ", MIB}, {",2]", 1}, {"\n", MIB}}, .records = 2},
        {"path=/r max-record=1K",
         {{"{\"m\":[", 1}, {"{},", MIB / 2}, {"\"", 1}, {"é", MIB / 2}, {"\"],\"r\":1}", 1}},
         .records = 1},
        {"xml=e max-record=1K",
         {{"<r><e/>", 1}, {"<k/>", MIB / 4}, {"x", MIB}, {"<e/></r>", 1}},
         .records = 2},
        {"csv no-header max-record=1K", {{"a\n", 1}, {"\n", MIB}, {"b", 1}}, .records = 2},
        {"fastq max-record=1K", {{"\n", MIB}, {"@\nA\n+\nI", 1}, {"\n", MIB}}, .records = 1},
        {"lines=1 max-record=1K skip=1", {{"x", MIB}, {"\na", 1}}, .records = 1},
    };
    check_long_rows(rows, COUNT_OF(rows));
}

TEST(mostly_damaged_files_are_read_in_linear_time) {
    static const long_row rows[] = {
        {"json", {{"{\"a\":\"cut\n", MANY}, {"{}", 1}}, .records = 1, .stretches = MANY},
        {"json", {{"{\"a\":NaN} ", MANY}, {"{}", 1}}, .records = 1, .stretches = MANY},
        {"json", {{"[", 1}, {"{\"a\":NaN},", MANY}, {"{}]", 1}}, .records = 1, .stretches = MANY},
        {"json", {{" ", MIB}, {"[", 1}, {"x,", MANY}, {"{}]", 1}}, .records = 1, .stretches = MANY},
        {"json", {{"[\n", 1}, {" {\"a\":\"cut\n", MANY}, {" {}\n]", 1}}, .records = 1, .stretches = MANY},
        {"json", {{",\"a\":1", MANY}, {"\n{}", 1}}, .records = 1, .stretches = 1},
        {"path=/r", {{"{\"m\":NaN}\n", MANY}, {"{\"r\":1}", 1}}, .records = 1, .stretches = MANY},
        {"csv sep=, no-header", {{"1,\"stray\n", MANY}, {"2,x", 1}}, .records = 1, .stretches = MANY},
        {"csv sep=, no-header", {{"1,\"stray\n", 1}, {"2,x\n", MANY}}, .records = MANY, .stretches = 1},
        {"xml=e", {{"<e>not closed\n", MANY}, {"<e/>", 1}}, .records = 1, .stretches = MANY},
        {"xml=e", {{"<e><k </e>", MANY}, {"<e/>", 1}}, .records = 1, .stretches = MANY},
        {"xml=e", {{"<e a=\"1/>\n", MANY}, {"<e/>", 1}}, .records = 1, .stretches = MANY},
        {"xml=e", {{"<e><!-- x </e>\n", MANY}, {"<e/>", 1}}, .records = 1, .stretches = MANY},
        {"xml=e max-record=4K", {{"<e>1 <? 2</e><e/>\n", MANY}}, .records = MANY, .stretches = MANY},
        {"xml=e", {{"<e>", 1}, {"<![CDATA[ x \n", MANY}, {"<e/>", 1}}, .records = 1, .stretches = 1},
        {"xml=e,k", {{"<e>\n<k>\n", MANY}, {"<e/>", 1}}, .records = 1, .stretches = 2 * (size_t)MANY},
        {"xml=k,e", {{"<g/>x</e>\n", MANY}, {"<e/>", 1}}, .records = 1, .stretches = MANY},
        {"json",
         {{"[", 1}, {"{\"a\":x\"},{\"a\":1},", MANY}, {"{}]", 1}},
         .records = MANY + 1,
         .stretches = MANY},
        {"json", {{"[{\"a\":1", 1}, {"[],{},1],", MANY}, {"\n{\"a\":1}]", 1}}, .records = 1, .stretches = 1},
        {"fastq", {{"@a\nAC\n+\nI\n@b\nA\n+\nI\n", MANY}}, .records = MANY, .stretches = MANY},
        {"fastq", {{"@a\nAC\n", MANY}, {"+\nII\n", 1}}, .records = 1, .stretches = 1},
    };
    check_long_rows(rows, COUNT_OF(rows));
}

/* Each bad record here would be sought to the end of the file. */
TEST(damage_that_needs_quadratic_time_is_refused) {
#if defined(__SANITIZE_THREAD__)
    print_message("not run under ThreadSanitizer, where searching 256M takes minutes\n");
    skip();
#endif
    enum { ENOUGH = 12000 };
#define REFUSED .fails = RECUT_LIMIT, .says = "damage", .costly = true
    static const long_row rows[] = {
        {"csv sep=, no-header", {{"a\",\"a field of some length, which spans rows\n", ENOUGH}}, REFUSED},
    };
    check_long_rows(rows, COUNT_OF(rows));
}

TEST(files_on_which_guesses_fail_are_read_in_linear_time) {
    static const long_row rows[] = {
        {"record-delimiter=aa", {{"b", 1}, {"a", MIB}}, .records = MIB / 2},
        {"csv sep=, no-header", {{"\"\n\"\n", MANY}, {"a", 1}}, .records = MANY + 1},
        {"xml=e", {{"<e><![CDATA[", 1}, {"\n<e/>", MANY}, {"]]></e>", 1}}, .records = 1},
        {"json-values", {{"[", 1}, {"\n{},", MANY}, {"0]", 1}}, .records = 1},
    };
    check_long_rows(rows, COUNT_OF(rows));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nesting_stops_at_1024_levels),
        cmocka_unit_test(a_delimiter_may_have_1024_bytes),
        cmocka_unit_test(a_long_delimiter_that_almost_matches_everywhere_is_sought_in_linear_time),
        cmocka_unit_test(the_match_limit_is_fatal_and_a_full_jit_stack_is_not),
        cmocka_unit_test(records_may_be_longer_than_a_range_but_not_than_the_limit),
        cmocka_unit_test(what_lies_between_records_has_no_limit),
        cmocka_unit_test(mostly_damaged_files_are_read_in_linear_time),
        cmocka_unit_test(damage_that_needs_quadratic_time_is_refused),
        cmocka_unit_test(files_on_which_guesses_fail_are_read_in_linear_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
