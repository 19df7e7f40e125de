/* Fails each call that the writing of Parquet makes of the system, in turn. Every run must give the right
 * file, or an error and no file. Leaked memory is found when this runs under AddressSanitizer. */
#include "api/parquet.h"
#include "base/os.h"
#include "support/job_setup.h"
#include "verbs/choosers.h"

#include <errno.h>

/* With small splits, the last record makes the file start over. */
static const char records[] = "{\"n\":1,\"a\":[\"word\",\"word\",null]}\n{\"n\":3,\"a\":[]}\n"
                              "{\"n\":1,\"a\":[\"word\",\"word\",null]}\n{\"n\":3,\"a\":[]}\n"
                              "{\"n\":1,\"a\":[\"word\",\"word\",null]}\n{\"n\":2.5}\n";

typedef enum { ALL, MATCHES, SORTED } choice;

typedef struct {
    choice rows;
    const char *input;
    const char *settings[9]; /* names and values in turn, up to a NULL */
} scenario;

static const char dtd[] = "<!ENTITY b 'B'><!ATTLIST e w CDATA 'default'>";

static const scenario scenarios[] = {
    {ALL, records, {"json-values", "true"}},
    {MATCHES, records, {"json-values", "true", "compress", "gzip"}},
    {SORTED, records, {"json-values", "true"}},
    {ALL, records, {"json-values", "true", "schema", "recut schema 1\nn: float64\n...\n"}},
    {SORTED,
     "{\"h\":1,\"d\":[{\"id\":1,\"i\":[{\"n\":2},{\"n\":1}]}],\"t\":2}",
     {"path", "/d", "each", "i", "fields", "n,../id,$/h,$/t"}},
    {ALL, "{\"a\":{\"n\":1},\"b\":{\"s\":[2]}}", {"members", ""}},
    {ALL,
     "<!DOCTYPE r [<!ENTITY a '&b;'>]><r><e><t>&a;</t><t>&uuml;</t></e><z>9</z></r>",
     {"xml", "e", "dtd", "dtd", "fields", "t,@w,$/z"}},
    {ALL,
     "day,v\n13/04/2024,\"1,234.50\"\nTotal\nEND 1\n",
     {"csv", "true", "footer", "2", "trailer", "END (?<count>\\d+)"}},
    {ALL, "1  Ana\n22 Bo\n", {"widths", "id:3,name:3"}},
    {ALL, "a=1 b=\"x \\\"y\"\na=2 c=true\n", {"logfmt", "true"}},
};

static os_call failing_kind;
static atomic_long calls_until_failure;
static cancel_token interrupt;

static int inject(os_call kind) {
    return kind == failing_kind && --calls_until_failure == 0 ? ENOSPC : 0;
}

static int interrupt_a_sync(os_call kind) {
    interrupt.cancelled |= kind == OS_SYNC;
    return 0;
}

static recut_status write_under(int (*hook)(os_call), const scenario *s, recut_error *err) {
    recut_options *options = recut_options_new();
    recut_source *source = recut_source_new();
    assert_int_equal(recut_source_add_path(source, "in", err), RECUT_OK);
    assert_int_equal(recut_options_set(options, "output", "out", err), RECUT_OK);
    for (const char *const *setting = s->settings; *setting != NULL; setting += 2) {
        assert_int_equal(recut_options_set(options, setting[0], setting[1], err), RECUT_OK);
    }
    options->jobs = 1;
    options->split_size = 16;
    options->cancel = &interrupt;
    grep_choice matches = {.request = &(grep_request){.pattern = "word|2"}};
    const sort_request order = {.keys = "/n"};
    os_fault_hook = hook;
    recut_status status =
        parquet_write(options, source, s->rows == MATCHES ? grep_chooser(&matches) : (record_chooser){0},
                      s->rows == SORTED ? &order : NULL, err);
    os_fault_hook = NULL;
    recut_source_free(source);
    recut_options_free(options);
    return status;
}

static buffer take_output(void) {
    buffer content = {0};
    append_file(&content, "out");
    assert_int_equal(remove("out"), 0);
    return content;
}

/* Returns whether the run got as far as the call that was to fail. */
static bool run_failing(const scenario *s, long number, slice expected) {
    recut_error err = {0};
    calls_until_failure = number;
    if (write_under(inject, s, &err) == RECUT_OK) {
        buffer content = take_output();
        assert_true(slice_equal(buffer_slice(&content), expected));
        buffer_free(&content);
    } else if (calls_until_failure > 0 || (err.os_errno != ENOSPC && err.code != RECUT_NO_MEMORY)) {
        fail_msg("call %ld of kind %d: %s", number, failing_kind, err.text);
    }
    assert_int_not_equal(access("out", F_OK), 0);
    return calls_until_failure <= 0;
}

TEST(every_call_may_fail) {
    write_file("dtd", slice_of(dtd));
    for (const scenario *s = scenarios; s < scenarios + COUNT_OF(scenarios); s++) {
        write_file("in", slice_of(s->input));
        assert_int_equal(write_under(NULL, s, &(recut_error){0}), RECUT_OK);
        buffer expected = take_output();
        for (failing_kind = 0; failing_kind <= OS_SYNC; failing_kind++) {
            long number = 1;
            while (run_failing(s, number, buffer_slice(&expected))) {
                number++;
            }
            assert_true(number > 1);
        }
        buffer_free(&expected);
    }
}

TEST(an_interrupt_at_the_last_moment_publishes_nothing) {
    write_file("in", slice_of(records));
    assert_int_equal(write_under(interrupt_a_sync, scenarios, &(recut_error){0}), RECUT_CANCELLED);
    interrupt.cancelled = false;
    assert_int_not_equal(access("out", F_OK), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {IN_A_FOLDER(every_call_may_fail),
                                       IN_A_FOLDER(an_interrupt_at_the_last_moment_publishes_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
