/* The reader, through the public header alone. */
#include "support/unit.h"

#include <recut/recut.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define OPTIONS(...) options_of((const char *const[]){__VA_ARGS__, NULL})

static recut_error err;
static char folder[] = "/tmp/recut-test-XXXXXX";

static recut_options *options_of(const char *const *pairs) {
    recut_options *options = recut_options_new();
    for (; *pairs != NULL; pairs += 2) {
        assert_int_equal(recut_options_set(options, pairs[0], pairs[1], &err), RECUT_OK);
    }
    return options;
}

/* The options are freed at once, since the reader has its own copy. */
static recut_reader *open_text(recut_options *options, const char *text) {
    recut_reader *reader = NULL;
    assert_int_equal(recut_reader_open_bytes(options, text, strlen(text), &reader, &err), RECUT_OK);
    recut_options_free(options);
    return reader;
}

/* EXPECTED is "FILE NUMBER LINE OFFSET BYTES". */
static void expect_record(recut_reader *reader, const char *expected) {
    const recut_record *r = NULL;
    char got[256];
    assert_int_equal(recut_reader_next(reader, &r, &err), RECUT_OK);
    snprintf(got, sizeof got, "%s %" PRIu64 " %" PRIu64 " %" PRIu64 " %.*s", r->file, r->number, r->line,
             r->offset, (int)r->length, r->bytes);
    assert_string_equal(got, expected);
}

static void expect_end(recut_reader *reader, recut_status status) {
    const recut_record *record = NULL;
    assert_int_equal(recut_reader_next(reader, &record, NULL), status);
    assert_int_equal(recut_reader_next(reader, &record, &err), status);
    recut_reader_close(reader);
}

static void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    assert_true(file != NULL && fputs(text, file) >= 0 && fclose(file) == 0);
}

TEST(the_version_is_that_of_the_header) {
    assert_string_equal(recut_version(), RECUT_VERSION);
}

TEST(records_come_with_their_places_at_any_split_size) {
    const char *const sizes[] = {"1", "5", "1M"};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        recut_reader *reader =
            open_text(OPTIONS("json", "true", "split-size", sizes[i]), "\xef\xbb\xbf[{\"a\":\r\n1},\n\n2]");
        expect_record(reader, "memory 1 1 4 {\"a\":\r\n1}");
        expect_record(reader, "memory 2 4 16 2");
        expect_end(reader, RECUT_END);
    }
}

TEST(without_options_a_record_is_a_line) {
    recut_reader *reader = open_text(NULL, "a\\\n\nb");
    expect_record(reader, "memory 1 1 0 a\\");
    expect_record(reader, "memory 2 2 3 ");
    expect_record(reader, "memory 3 3 4 b");
    expect_end(reader, RECUT_END);
    assert_int_equal(recut_reader_open_bytes(NULL, NULL, 0, &reader, NULL), RECUT_OK);
    expect_end(reader, RECUT_END);
}

TEST(a_form_comes_without_its_terminator_or_header) {
    recut_reader *reader = open_text(OPTIONS("lines", "2", "join", "+", "with", "line"), "a\nb\nc\nd\n");
    expect_record(reader, "memory 1 1 0 1\ta+b");
    expect_record(reader, "memory 2 3 4 3\tc+d");
    expect_end(reader, RECUT_END);
    reader = open_text(OPTIONS("csv", "true", "as", "excel"), "k;v\n1;=2\n");
    expect_record(reader, "memory 1 2 4 1,'=2");
    expect_end(reader, RECUT_END);
}

TEST(a_bad_record_comes_after_the_good_ones_and_stays) {
    recut_reader *reader = open_text(OPTIONS("json", "true"), "{}\n{\"a\" 1}\n{}\n");
    expect_record(reader, "memory 1 1 0 {}");
    expect_end(reader, RECUT_BAD_RECORD);
    assert_int_equal(err.offset, 3);
    assert_int_equal(err.line, 2);
    expect_end(open_text(OPTIONS("csv", "true", "as", "json"), "\xe9\n1\n"), RECUT_USAGE);
    assert_mentions(err.text, "--encoding");
}

TEST(the_rejects_file_appears_at_the_end) {
    recut_reader *reader = open_text(OPTIONS("as", "json", "rejects", "bad"), "\xe9\na\n");
    expect_record(reader, "memory 1 2 2 \"a\"");
    assert_int_not_equal(access("bad", F_OK), 0);
    expect_end(reader, RECUT_END);
    assert_int_equal(unlink("bad"), 0);
}

TEST(a_directory_is_read_file_by_file) {
    write_file("a.csv", "k\n1\n2\n");
    write_file("b.csv", "");
    write_file("c.csv", "other\n3");
    recut_reader *reader = NULL;
    assert_int_equal(recut_reader_open(NULL, ".", &reader, &err), RECUT_OK);
    expect_record(reader, "./a.csv 1 2 2 1");
    expect_record(reader, "./a.csv 2 3 4 2");
    expect_record(reader, "./c.csv 1 2 6 3");
    expect_end(reader, RECUT_END);
    assert_int_equal(unlink("a.csv") | unlink("b.csv") | unlink("c.csv"), 0);
}

TEST(a_failed_open_gives_no_reader) {
    recut_reader *reader = (recut_reader *)&err;
    assert_int_equal(recut_reader_open(NULL, "missing", &reader, &err), RECUT_IO);
    assert_null(reader);
    assert_mentions(err.text, "missing");
    assert_int_equal(recut_reader_open(NULL, NULL, &reader, NULL), RECUT_IO);
    recut_options *options = OPTIONS("as", "yaml");
    assert_int_equal(recut_reader_open_bytes(options, "", 0, &reader, NULL), RECUT_USAGE);
    recut_options_free(options);
    recut_reader_close(reader);
}

static int enter_folder(void **state) {
    (void)state;
    return mkdtemp(folder) != NULL ? chdir(folder) : -1;
}

static int remove_folder(void **state) {
    (void)state;
    return rmdir(folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_version_is_that_of_the_header),
        cmocka_unit_test(records_come_with_their_places_at_any_split_size),
        cmocka_unit_test(without_options_a_record_is_a_line),
        cmocka_unit_test(a_form_comes_without_its_terminator_or_header),
        cmocka_unit_test(a_bad_record_comes_after_the_good_ones_and_stays),
        cmocka_unit_test(the_rejects_file_appears_at_the_end),
        cmocka_unit_test(a_directory_is_read_file_by_file),
        cmocka_unit_test(a_failed_open_gives_no_reader),
    };
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
