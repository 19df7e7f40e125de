/* Fails each call that `split` and `streaming` make of the system, in turn. Every run must give the right
 * part, or an error and no output. Leaked memory is found when this runs under AddressSanitizer. */
#include "base/os.h"
#include "hadoop_streaming/streaming.h"
#include "support/job_setup.h"
#include "verbs/indexing.h"
#include "verbs/split/split.h"

#include <errno.h>
#include <glob.h>

typedef struct scenario {
    recut_status (*run)(const struct scenario *s, recut_options *options, recut_error *err);
    const char *words[24]; /* up to a NULL: Streaming's arguments, or one option and its value */
    const char *input, *part, *content;
} scenario;

static os_call failing_kind;
static atomic_long calls_until_failure;

static int inject(os_call kind) {
    return kind == failing_kind && --calls_until_failure == 0 ? EIO : 0;
}

static recut_status run_split(const scenario *s, recut_options *options, recut_error *err) {
    TRY(recut_options_set(options, "output", "out", err));
    TRY(recut_options_set(options, s->words[0], s->words[1], err));
    return split_inputs(options, (const char *[]){"in", "in"}, 2, (split_rule){.parts = 1}, err);
}

static recut_status run_streaming(const scenario *s, recut_options *options, recut_error *err) {
    streaming_call call = {.arguments = s->words, .options = options};
    while (s->words[call.argument_count] != NULL) {
        call.argument_count++;
    }
    recut_status status = streaming_run(&call, err);
    assert_int_equal(call.exit_status == 0, status == RECUT_OK);
    counters_free(&call.totals);
    return status;
}

static const scenario scenarios[] = {
    {run_split, {"csv"}, "a,b\n1,2", "out/part-00000.csv", "a,b\n1,2\n1,2"},
    {run_split, {"start", "^a"}, "a\nb\n", "out/part-00000.log", "a\nb\na\nb\n"},
    {run_split, {"path", "/a"}, "{\"a\":[1]}", "out/part-00000.json", "{\"a\":[1,1]}\n"},
    {run_split, {"xml", "r"}, "<a><g><r/></g></a>", "out/part-00000.xml", "<a><g><r/></g><g><r/></g></a>\n"},
    {run_streaming,
     {"-files", "in#other", "-Dname=${recut.tmp}", "-Drecut.tmp=.", "-input", "i*", "-output", "out",
      "-mapper", "cat", "-reducer", "aggregate", "-cmdenv", "A=b"},
     "ValueHistogram:h\tx\xFF\nDoubleValueSum:d\t1\n",
     "out/part-00000",
     "d\t1.0\nh\t1\t1\t1\t1\t1.0\t0.0\n"},
    {run_streaming,
     {"-Drecut.lines=1", "-input", ".", "-output", "out", "-inputformat",
      "org.apache.hadoop.mapred.lib.NLineInputFormat"},
     "b\na\n",
     "out/part-00000",
     "0\tb\n2\ta\n"},
    {run_streaming,
     {"-Drecut.xml=r", "-Drecut.fields=$/a,$/b[*]", "-input", "in", "-output", "out", "-mapper", "cat"},
     "<s><a>1</a><r/><b>2</b></s>",
     "out/part-00000",
     "1\t[\"2\"]\n"},
};

static void assert_only_the_input_is_left(void) {
    glob_t left;
    assert_int_equal(glob("{[!.]*,.??*}", GLOB_BRACE, NULL, &left), 0);
    assert_int_equal(left.gl_pathc, 1);
    globfree(&left);
}

/* Returns whether the run got as far as the call that was to fail. */
static bool run_failing(const scenario *s, os_call kind, long number) {
    recut_options *options = recut_options_new();
    recut_error err = {0};
    options->jobs = 1;
    failing_kind = kind;
    calls_until_failure = number;
    os_fault_hook = inject;
    recut_status status = s->run(s, options, &err);
    os_fault_hook = NULL;
    recut_options_free(options);
    if (status == RECUT_OK) {
        buffer content = {0};
        append_file(&content, s->part);
        assert_true(slice_equal(buffer_slice(&content), slice_of(s->content)));
        buffer_free(&content);
        assert_int_equal(remove_all("out"), 0);
    } else if (calls_until_failure > 0 || (err.os_errno != EIO && strcasestr(err.text, "memory") == NULL)) {
        fail_msg("call %ld of kind %d: %s", number, kind, err.text);
    }
    assert_only_the_input_is_left();
    return calls_until_failure <= 0;
}

TEST(every_call_may_fail) {
    for (const scenario *s = scenarios; s < scenarios + COUNT_OF(scenarios); s++) {
        write_file("in", slice_of(s->input));
        for (os_call kind = 0; kind < OS_CALL_KINDS; kind++) {
            long number = 1;
            while (run_failing(s, kind, number)) {
                number++;
            }
            assert_true(number > 1 || kind == OS_THREAD || kind == OS_SPAWN);
        }
    }
}

static cancel_token interrupt;

static int interrupt_a_sync(os_call kind) {
    interrupt.cancelled |= kind == OS_SYNC && --calls_until_failure == 0;
    return 0;
}

static recut_status run_index(const scenario *s, recut_options *options, recut_error *err) {
    (void)s;
    read_config config;
    recut_status status = read_config_open(options, (const char *[]){"in"}, 1, &config, err);
    status = status == RECUT_OK ? index_write(&config, "in", err) : status;
    read_config_close(&config);
    return status;
}

/* Syncing is the last slow step before an output is published. */
static void interrupt_each_sync(const scenario *s, const char *output) {
    write_file("in", slice_of(s->input));
    for (long number = 1;; number++) {
        recut_options *options = recut_options_new();
        recut_error err;
        options->jobs = 1;
        options->cancel = &interrupt;
        interrupt.cancelled = false;
        calls_until_failure = number;
        os_fault_hook = interrupt_a_sync;
        recut_status status = s->run(s, options, &err);
        os_fault_hook = NULL;
        recut_options_free(options);
        if (!interrupt.cancelled) {
            assert_true(status == RECUT_OK && number > 1 && remove_all(output) == 0);
            return;
        }
        assert_int_equal(status, RECUT_CANCELLED);
        assert_only_the_input_is_left();
    }
}

TEST(an_interrupt_at_the_last_moment_publishes_nothing) {
    for (const scenario *s = scenarios; s < scenarios + COUNT_OF(scenarios); s++) {
        interrupt_each_sync(s, "out");
    }
    interrupt_each_sync(&(scenario){.run = run_index, .input = "a\n"}, ".in.recut");
}

int main(void) {
    const struct CMUnitTest tests[] = {IN_A_FOLDER(every_call_may_fail),
                                       IN_A_FOLDER(an_interrupt_at_the_last_moment_publishes_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
