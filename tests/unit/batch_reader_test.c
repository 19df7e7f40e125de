/* The public source and batch reader, and inspection through them. */
#include "support/unit.h"

#include "base/bytes.h"
#include "base/os.h"

#include <recut/batch.h>
#include <recut/inspect.h>

#include <dirent.h>
#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define OPTIONS(...) options_of((const char *const[]){__VA_ARGS__, NULL})

static recut_error err;

static recut_options *options_of(const char *const *pairs) {
    recut_options *options = recut_options_new();
    for (; *pairs != NULL; pairs += 2) {
        assert_int_equal(recut_options_set(options, pairs[0], pairs[1], &err), RECUT_OK);
    }
    return options;
}

/* What a read function serves: TEXT in short pieces, without end if it REPEATS. */
typedef struct {
    slice text;
    bool repeats;
    int fault_at_end;
    atomic_size_t calls;
} supply;

static int read_supply(void *context, uint64_t offset, void *bytes, size_t capacity, size_t *length) {
    supply *s = context;
    s->calls++;
    size_t at = s->repeats ? offset % s->text.length : offset;
    *length = min_size(min_size(capacity, 1000), s->text.length - at);
    memcpy(bytes, s->text.data + at, *length);
    return *length == 0 ? s->fault_at_end : 0;
}

static recut_source *source_of_supply(supply *s, recut_access access) {
    recut_source *source = recut_source_new();
    assert_int_equal(recut_source_add_callback(source, NULL, read_supply, s, access, s->text.length, &err),
                     RECUT_OK);
    return source;
}

static recut_source *source_of_text(const char *name, const char *text) {
    recut_source *source = recut_source_new();
    assert_int_equal(recut_source_add_bytes(source, name, text, strlen(text), &err), RECUT_OK);
    return source;
}

/* Both are freed at once, since the reader keeps what it needs. */
static recut_batch_reader *open_reader(recut_options *options, recut_source *source) {
    recut_batch_reader *reader = NULL;
    assert_int_equal(recut_batch_reader_open(options, source, &reader, &err), RECUT_OK);
    recut_options_free(options);
    recut_source_free(source);
    return reader;
}

static const recut_batch *next_batch(recut_batch_reader *reader) {
    const recut_batch *b = NULL;
    assert_int_equal(recut_batch_reader_next(reader, &b, &err), RECUT_OK);
    return b;
}

/* Closes READER, and returns how many records came before STATUS. */
static size_t count_until(recut_batch_reader *reader, recut_status status) {
    size_t count = 0;
    const recut_batch *b = NULL;
    while (recut_batch_reader_next(reader, &b, NULL) == RECUT_OK) {
        count += b->count;
    }
    assert_int_equal(recut_batch_reader_next(reader, &b, &err), status);
    assert_null(b);
    recut_batch_reader_close(reader);
    return count;
}

static void assert_text(const char *bytes, size_t length, const char *expected) {
    assert_int_equal(bytes == NULL, expected == NULL);
    assert_true(bytes == NULL || expected == NULL ||
                slice_equal((slice){(const uint8_t *)bytes, length}, slice_of(expected)));
}

static size_t thread_count(void) {
    DIR *tasks = opendir("/proc/self/task");
    size_t count = 0;
    while (tasks != NULL && readdir(tasks) != NULL) {
        count++;
    }
    assert_true(tasks != NULL && closedir(tasks) == 0);
    return count;
}

static void expect_same_as_plain_reader(recut_options *options, slice text, recut_source *source,
                                        size_t rows) {
    recut_reader *plain = NULL;
    assert_int_equal(recut_reader_open_bytes(options, text.data, text.length, &plain, &err), RECUT_OK);
    recut_batch_reader *reader = open_reader(options, source);
    const recut_record *expected = NULL;
    for (size_t seen = 0; seen < rows;) {
        const recut_batch *b = next_batch(reader);
        for (size_t i = 0; i < b->count; i++, seen++) {
            const recut_record *got = b->records[i];
            assert_int_equal(recut_reader_next(plain, &expected, &err), RECUT_OK);
            assert_int_equal(got->length, expected->length);
            assert_true(memcmp(got->bytes, expected->bytes, got->length) == 0);
            assert_string_equal(got->file, expected->file);
            assert_true(got->offset == expected->offset && got->number == expected->number &&
                        got->line == expected->line);
        }
    }
    assert_int_equal(count_until(reader, RECUT_END), 0);
    recut_reader_close(plain);
}

TEST(batches_hold_the_records_of_the_plain_reader) {
    enum { ROWS = 500 };
    buffer text = {0};
    assert_int_equal(buffer_printf(&text, &err, "id;note\r\n"), RECUT_OK);
    for (int i = 0; i < ROWS; i++) {
        assert_int_equal(buffer_printf(&text, &err, "%d;\"a\r\n%*s\"\r\n", i, i % 90, "b"), RECUT_OK);
    }
    const char *const forms[][2] = {
        {"quiet", "false"}, {"as", "json"}, {"as", "verbatim"}, {"with", "line"}, {"fields", "note"}};
    const char *const settings[][2] = {{"1", "1M"}, {"4", "37"}, {"3", "5K"}};
    for (size_t i = 0; i < COUNT_OF(forms) * COUNT_OF(settings); i++) {
        const char *const *form = forms[i / COUNT_OF(settings)];
        const char *const *setting = settings[i % COUNT_OF(settings)];
        for (int access = -1; access <= RECUT_ACCESS_RANDOM; access++) {
            supply s = {.text = buffer_slice(&text)};
            expect_same_as_plain_reader(
                OPTIONS("csv", NULL, form[0], form[1], "jobs", setting[0], "split-size", setting[1]), s.text,
                access < 0 ? source_of_text(NULL, (const char *)text.data)
                           : source_of_supply(&s, (recut_access)access),
                ROWS);
        }
    }
    buffer_free(&text);
}

TEST(a_form_that_swells_comes_in_several_batches) {
    enum { ROWS = 2000, NAME_LENGTH = 10000 };
    buffer text = {0};
    assert_int_equal(buffer_printf(&text, &err, "n%0*d\n", NAME_LENGTH, 0), RECUT_OK);
    for (int i = 0; i < ROWS; i++) {
        assert_int_equal(buffer_printf(&text, &err, "%d\n", i), RECUT_OK);
    }
    const char *rows = (const char *)text.data;
    expect_same_as_plain_reader(OPTIONS("csv", NULL, "as", "json"), slice_of(rows),
                                source_of_text(NULL, rows), ROWS);
    recut_batch_reader *reader = open_reader(OPTIONS("csv", NULL, "as", "json"), source_of_text(NULL, rows));
    assert_in_range(next_batch(reader)->count, 1, ROWS / 2);
    recut_batch_reader_close(reader);
    buffer_free(&text);
}

TEST(a_batch_names_its_framing_and_its_header) {
    const char *const rows[][4] = {{"quiet", "false", "a;\"b c\"", "1;2"},
                                   {"as", "raw", "a;\"b c\"", "1;2"},
                                   {"as", "csv", "a,b c", "1,2"},
                                   {"as", "excel", "a,b c", "1,2"},
                                   {"as", "tsv", "a\tb c", "1\t2"},
                                   {"fields", "b c", "b c", "2"},
                                   {"as", "line", NULL, "1;2"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        recut_batch_reader *reader =
            open_reader(OPTIONS(rows[i][0], rows[i][1]), source_of_text("t.csv", "a;\"b c\"\r\n1;2\r\n"));
        const recut_batch *b = next_batch(reader);
        assert_string_equal(b->framing, "csv");
        assert_text(b->header, b->header_length, rows[i][2]);
        assert_text(b->records[0]->bytes, b->records[0]->length, rows[i][3]);
        recut_batch_reader_close(reader);
    }
    recut_batch_reader *reader = open_reader(NULL, source_of_text("t.json", "[1]"));
    const recut_batch *b = next_batch(reader);
    assert_string_equal(b->framing, "json");
    assert_null(b->header);
    recut_batch_reader_close(reader);
}

TEST(each_file_gives_a_batch_with_its_own_header) {
    const char *const files[][3] = {
        {"a.csv", "x,y\n", "x,y"}, {"b.csv", "", NULL}, {"c.csv", "z;w\n1;2\n", "z;w"}};
    recut_source *source = recut_source_new();
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_int_equal(recut_source_add_bytes(source, files[i][0], files[i][1], strlen(files[i][1]), &err),
                         RECUT_OK);
    }
    recut_batch_reader *reader = open_reader(NULL, source);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const recut_batch *b = next_batch(reader);
        assert_string_equal(b->file, files[i][0]);
        assert_int_equal(b->count, i == 2);
        assert_text(b->header, b->header_length, files[i][2]);
    }
    assert_int_equal(count_until(reader, RECUT_END), 0);
}

TEST(a_failure_comes_after_the_records_before_it) {
    assert_int_equal(count_until(open_reader(OPTIONS("jobs", "4", "split-size", "3"),
                                             source_of_text("t.json", "[1,\n2,\n{]")),
                                 RECUT_BAD_RECORD),
                     2);
    assert_true(err.line == 3 && err.offset == 7);

    supply s = {.text = slice_of("first\nsecond\nthird\nfourth, cut sh"), .fault_at_end = ETIMEDOUT};
    assert_int_equal(count_until(open_reader(NULL, source_of_supply(&s, RECUT_ACCESS_ONCE)), RECUT_IO), 3);
    assert_int_equal(err.os_errno, ETIMEDOUT);

    s.fault_at_end = 0;
    recut_source *source = recut_source_new();
    assert_int_equal(
        recut_source_add_callback(source, "short", read_supply, &s, RECUT_ACCESS_RANDOM, 99, &err), RECUT_OK);
    count_until(open_reader(NULL, source), RECUT_IO);
    assert_mentions(err.text, "short: has no byte 33");
}

TEST(rejects_appear_only_if_the_end_is_reached) {
    char path[] = "/tmp/recut-test-XXXXXX";
    assert_true(close(mkstemp(path)) == 0 && unlink(path) == 0);
    const char *text = "[1,tru,3,4,5,6,7,8,9,10,11,12]";
    recut_batch_reader *reader =
        open_reader(OPTIONS("rejects", path, "split-size", "2"), source_of_text("t.json", text));
    next_batch(reader);
    recut_batch_reader_close(reader);
    assert_int_equal(access(path, F_OK), -1);
    assert_int_equal(
        count_until(open_reader(OPTIONS("rejects", path), source_of_text("t.json", text)), RECUT_END), 11);
    assert_int_equal(unlink(path), 0);
}

TEST(a_source_refuses_misuse) {
    recut_source *source = recut_source_new();
    recut_batch_reader *reader = NULL;
    assert_int_equal(recut_batch_reader_open(NULL, source, &reader, NULL), RECUT_USAGE);
    assert_int_equal(recut_source_add_callback(source, "x", NULL, NULL, RECUT_ACCESS_ONCE, 0, NULL),
                     RECUT_USAGE);
    supply s = {.text = slice_of("a\n")};
    assert_int_equal(recut_source_add_callback(source, "x", read_supply, &s, RECUT_ACCESS_ONCE, 0, NULL),
                     RECUT_OK);
    assert_int_equal(recut_source_add_path(source, "y", &err), RECUT_USAGE);
    assert_int_equal(recut_batch_reader_open(NULL, source, &reader, &err), RECUT_OK);
    assert_int_equal(s.calls, 0);
    assert_int_equal(recut_source_add_bytes(source, "y", "", 0, &err), RECUT_USAGE);
    assert_int_equal(count_until(reader, RECUT_END), 1);
    assert_int_equal(count_until(open_reader(NULL, source), RECUT_USAGE), 0);
    assert_mentions(err.text, "only once");
}

TEST(jobs_says_how_many_threads_read_and_closing_ends_them) {
    size_t before = thread_count();
    for (size_t jobs = 1; jobs <= 3; jobs += 2) {
        supply s = {.text = slice_of("line\n"), .repeats = true};
        recut_batch_reader *reader =
            open_reader(OPTIONS("jobs", jobs == 1 ? "1" : "3"), source_of_supply(&s, RECUT_ACCESS_ONCE));
        for (int i = 0; i < 100; i++) {
            next_batch(reader);
        }
        assert_in_range(thread_count() - before, min_size(jobs, 2), jobs);
        recut_batch_reader_close(reader);
        /* The kernel lists a thread for a moment after it was joined. */
        for (int i = 0; i < 5000 && thread_count() > before; i++) {
            usleep(1000);
        }
        assert_int_equal(thread_count(), before);
    }
}

static void *cancel_soon(void *source) {
    usleep(20000);
    recut_source_cancel(source);
    return NULL;
}

TEST(cancelling_ends_an_endless_source_and_a_silent_pipe) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    supply s = {.text = slice_of("line\n"), .repeats = true};
    recut_source *sources[] = {source_of_supply(&s, RECUT_ACCESS_IN_ORDER), recut_source_new()};
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", ends[0]);
    assert_int_equal(recut_source_add_path(sources[1], path, &err), RECUT_OK);
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        recut_batch_reader *reader = NULL;
        pthread_t canceller;
        assert_int_equal(recut_batch_reader_open(NULL, sources[i], &reader, &err), RECUT_OK);
        assert_int_equal(pthread_create(&canceller, NULL, cancel_soon, sources[i]), 0);
        count_until(reader, RECUT_CANCELLED);
        pthread_join(canceller, NULL);
        recut_inspection *found = NULL;
        assert_int_equal(recut_inspect(NULL, sources[i], &found, NULL), RECUT_CANCELLED);
        assert_int_equal(count_until(open_reader(NULL, sources[i]), RECUT_CANCELLED), 0);
    }
    assert_true(close(ends[0]) == 0 && close(ends[1]) == 0);
}

static const char export_text[] = "1|a\nb|x|-|\n2|c|y|-|\n3|d|z|-|\n4|e|w|-|\n";

TEST(the_options_of_an_inspection_read_the_file) {
    recut_source *source = source_of_text("export.dat", export_text);
    recut_options *given = OPTIONS("as", "tsv");
    recut_inspection *found = NULL;
    assert_int_equal(recut_inspect(given, source, &found, &err), RECUT_OK);
    recut_options_free(given);
    assert_mentions(found->json, "\"record-delimiter\":\"|-|\\\\n\"");
    recut_batch_reader *reader = NULL;
    assert_int_equal(recut_batch_reader_open(found->options, source, &reader, &err), RECUT_OK);
    recut_inspection_free(found);
    recut_source_free(source);
    const recut_batch *b = next_batch(reader);
    assert_int_equal(b->count, 4);
    assert_text(b->records[0]->bytes, b->records[0]->length, "1\ta\\nb\tx");
    recut_batch_reader_close(reader);
}

static os_call failing_kind;
static atomic_long calls_until_failure;

static int inject(os_call kind) {
    return kind == failing_kind && --calls_until_failure == 0 ? ENOMEM : 0;
}

static recut_status inspect_and_read(const recut_options *options, recut_source *source, size_t *count) {
    recut_inspection *found = NULL;
    recut_batch_reader *reader = NULL;
    const recut_batch *b = NULL;
    recut_status status = recut_inspect(options, source, &found, &err);
    if (status == RECUT_OK) {
        status = recut_batch_reader_open(found->options, source, &reader, &err);
    }
    while (status == RECUT_OK && (status = recut_batch_reader_next(reader, &b, &err)) == RECUT_OK) {
        *count += b->count;
    }
    recut_batch_reader_close(reader);
    recut_inspection_free(found);
    return status;
}

/* Returns whether the call of that number was made. */
static bool read_failing(const recut_options *options, long number) {
    supply s = {.text = slice_of("a,b\n1,2\n3,4\n")};
    size_t count = 0;
    calls_until_failure = number;
    os_fault_hook = inject;
    recut_source *source = recut_source_new();
    recut_status status = source == NULL
                              ? RECUT_NO_MEMORY
                              : recut_source_add_bytes(source, "a.csv", s.text.data, s.text.length, &err);
    if (status == RECUT_OK) {
        status = recut_source_add_callback(source, "b.csv", read_supply, &s, RECUT_ACCESS_ONCE, 0, &err);
    }
    status = status == RECUT_OK ? inspect_and_read(options, source, &count) : status;
    recut_source_free(source);
    os_fault_hook = NULL;
    if (status == RECUT_END) {
        assert_int_equal(count, 4);
    } else if (calls_until_failure > 0 || (status != RECUT_NO_MEMORY && err.os_errno != ENOMEM)) {
        fail_msg("call %ld of kind %d: %s", number, failing_kind, err.text);
    }
    return calls_until_failure <= 0;
}

TEST(every_allocation_and_thread_may_fail) {
    recut_options *settings[] = {OPTIONS("jobs", "1"), OPTIONS("jobs", "3", "as", "tsv", "split-size", "5")};
    const os_call kinds[] = {OS_ALLOCATE, OS_THREAD};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        for (size_t k = 0; k < COUNT_OF(kinds); k++) {
            failing_kind = kinds[k];
            long number = 1;
            while (read_failing(settings[i], number)) {
                number++;
            }
            assert_true(number > 1);
        }
        recut_options_free(settings[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(batches_hold_the_records_of_the_plain_reader),
        cmocka_unit_test(a_form_that_swells_comes_in_several_batches),
        cmocka_unit_test(a_batch_names_its_framing_and_its_header),
        cmocka_unit_test(each_file_gives_a_batch_with_its_own_header),
        cmocka_unit_test(a_failure_comes_after_the_records_before_it),
        cmocka_unit_test(rejects_appear_only_if_the_end_is_reached),
        cmocka_unit_test(a_source_refuses_misuse),
        cmocka_unit_test(jobs_says_how_many_threads_read_and_closing_ends_them),
        cmocka_unit_test(cancelling_ends_an_endless_source_and_a_silent_pipe),
        cmocka_unit_test(the_options_of_an_inspection_read_the_file),
        cmocka_unit_test(every_allocation_and_thread_may_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
