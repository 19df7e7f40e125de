/* Fails each call that the writing of related tables makes of the system, in turn. Every run must give the
 * right files, or an error and nothing at all. Leaked memory is found when this runs under AddressSanitizer.
 */
#include "base/os.h"
#include "base/tree.h"
#include "support/job_setup.h"

#include <recut/table.h>

#include <errno.h>
#include <glob.h>
#include <stdatomic.h>

/* With small splits, the last record makes the files start over. */
static const char records[] = "{\"n\":1,\"a\":[{\"b\":[\"word\",null]}]}\n{\"n\":3,\"a\":[]}\n"
                              "{\"n\":1,\"a\":[{\"b\":[\"word\",null]}]}\n{\"n\":3,\"a\":[]}\n"
                              "{\"n\":1,\"a\":[{\"b\":[\"word\",null]}]}\n{\"n\":2.5}\n";

static os_call failing_kind;
static atomic_long calls_until_failure;
static recut_source *source;

static int inject(os_call kind) {
    return kind == failing_kind && --calls_until_failure == 0 ? ENOSPC : 0;
}

static int interrupt_a_sync(os_call kind) {
    if (kind == OS_SYNC) {
        recut_source_cancel(source);
    }
    return 0;
}

static recut_status write_under(int (*hook)(os_call), const char *form, recut_error *err) {
    recut_options *options = recut_options_new();
    source = recut_source_new();
    assert_int_equal(recut_source_add_path(source, "in.jsonl", err), RECUT_OK);
    assert_int_equal(recut_options_set(options, "json-values", "true", err), RECUT_OK);
    assert_int_equal(recut_options_set(options, "jobs", "1", err), RECUT_OK);
    assert_int_equal(recut_options_set(options, "split-size", "16", err), RECUT_OK);
    os_fault_hook = hook;
    recut_status status = recut_write_tables(options, source, "out", form, "zstd", err);
    os_fault_hook = NULL;
    recut_source_free(source);
    recut_options_free(options);
    return status;
}

static buffer take_output(void) {
    buffer content = {0};
    glob_t files;
    assert_int_equal(glob("out/*", 0, NULL, &files), 0);
    assert_int_equal(files.gl_pathc, 3);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        append_file(&content, files.gl_pathv[i]);
    }
    globfree(&files);
    tree_remove("out");
    return content;
}

static void assert_no_output(void) {
    glob_t stages;
    assert_int_not_equal(access("out", F_OK), 0);
    assert_int_equal(glob(".out*", 0, NULL, &stages), GLOB_NOMATCH);
    globfree(&stages);
}

/* Returns whether the run got as far as the call that was to fail. */
static bool run_failing(const char *form, long number, slice expected) {
    recut_error err = {0};
    calls_until_failure = number;
    if (write_under(inject, form, &err) == RECUT_OK) {
        buffer content = take_output();
        assert_true(slice_equal(buffer_slice(&content), expected));
        buffer_free(&content);
    } else if (calls_until_failure > 0 || (err.os_errno != ENOSPC && err.code != RECUT_NO_MEMORY)) {
        fail_msg("call %ld of kind %d: %s", number, failing_kind, err.text);
    }
    assert_no_output();
    return calls_until_failure <= 0;
}

TEST(every_call_may_fail) {
    static const char *const forms[] = {"parquet", "csv"};
    write_file("in.jsonl", slice_of(records));
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        assert_int_equal(write_under(NULL, forms[i], &(recut_error){0}), RECUT_OK);
        buffer expected = take_output();
        for (failing_kind = 0; failing_kind <= OS_SYNC; failing_kind++) {
            long number = 1;
            while (run_failing(forms[i], number, buffer_slice(&expected))) {
                number++;
            }
            assert_true(number > 1);
        }
        buffer_free(&expected);
    }
}

TEST(an_interrupt_at_the_last_moment_publishes_nothing) {
    write_file("in.jsonl", slice_of(records));
    assert_int_equal(write_under(interrupt_a_sync, NULL, &(recut_error){0}), RECUT_CANCELLED);
    assert_no_output();
}

int main(void) {
    const struct CMUnitTest tests[] = {IN_A_FOLDER(every_call_may_fail),
                                       IN_A_FOLDER(an_interrupt_at_the_last_moment_publishes_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
