/* The public job API. */
#include "support/job_setup.h"

#include <inttypes.h>
#include <pthread.h>
#include <signal.h>

#define FRAMEWORK "Map-Reduce Framework"
#define JOB_WITH(...) job_with((const char *const[]){__VA_ARGS__, NULL})

static recut_job *job_with(const char *const *settings) {
    recut_job *job = NULL;
    recut_error err;
    assert_int_equal(make_job(settings, &job, &err), RECUT_OK);
    return job;
}

static void expect_part(recut_job *job, const char *path, slice expected) {
    recut_error err;
    if (recut_job_run(job, &err) != RECUT_OK) {
        fail_msg("%s", err.text);
    }
    buffer found = {0};
    append_file(&found, path);
    assert_int_equal(found.length, expected.length);
    assert_memory_equal(found.data, expected.data, expected.length);
    buffer_free(&found);
    assert_int_equal(remove_all("out"), 0);
}

static recut_error expect_failure(recut_job *job, recut_status code, const char *words) {
    recut_error err;
    assert_int_equal(recut_job_run(job, &err), code);
    assert_int_equal(err.code, code);
    assert_mentions(err.text, words);
    assert_int_equal(recut_job_run(job, NULL), code);
    assert_int_equal(access("out", F_OK), -1);
    recut_job_free(job);
    return err;
}

static recut_status describe_record(recut_task *t, const recut_record *record, void *context) {
    (void)context;
    char place[80];
    snprintf(place, sizeof place, "%s %" PRIu64 " %" PRIu64 " %" PRIu64, record->file, record->number,
             record->line, record->offset);
    return recut_task_emit(t, place, strlen(place), record->bytes, record->length);
}

TEST(a_map_function_gets_each_record_with_its_place_at_any_split_size) {
    write_file("in", BYTES("{\"a\":\r\n1}\r\n\r\n[2, 3]\r{}"));
    for (int size = 1; size < 25; size++) {
        char split[16];
        snprintf(split, sizeof split, "%d", size);
        recut_job *own = JOB_WITH("json-values", "true", "split-size", split, "jobs", "3");
        recut_job_set_map(own, describe_record, NULL);
        expect_part(own, "out/part-r-00000",
                    BYTES("in 1 1 0\t{\"a\":\r\n1}\nin 2 4 13\t[2, 3]\nin 3 5 20\t{}\n"));
        recut_job_free(own);
        recut_job *formed = JOB_WITH("json-values", "true", "split-size", split, "as", "line");
        recut_job_set_map(formed, describe_record, NULL);
        expect_part(formed, "out/part-r-00000",
                    BYTES("in 1 1 0\t{\"a\":1}\nin 2 4 13\t[2,3]\nin 3 5 20\t{}\n"));
        recut_job_free(formed);
    }
}

TEST(without_reducers_pairs_go_straight_to_the_parts) {
    write_file("in", BYTES("b\na\n"));
    recut_job *job = JOB_WITH("reducers", "0");
    recut_job_set_map(job, describe_record, NULL);
    expect_part(job, "out/part-m-00000", BYTES("in 1 1 0\tb\nin 2 2 2\ta\n"));
    assert_int_equal(recut_job_counter(job, FRAMEWORK, "Map output records"), 2);
    recut_job_free(job);
}

/* The key is what precedes the first '=', and without one there is no value. */
static recut_status cut_at_equals(recut_task *t, const recut_record *record, void *context) {
    (void)context;
    const char *mark = memchr(record->bytes, '=', record->length);
    size_t key = mark != NULL ? (size_t)(mark - record->bytes) : record->length;
    return recut_task_emit(t, record->bytes, key, mark != NULL ? mark + 1 : NULL, record->length - key - 1);
}

/* CONTEXT is NULL, or points to the most values to read. */
static recut_status join_values(recut_task *t, const char *key, size_t key_length, void *context) {
    char joined[64];
    size_t used = 0;
    const char *value = NULL;
    size_t length = 0;
    int left = context != NULL ? *(int *)context : 8;
    while (left-- > 0 && recut_task_next_value(t, &value, &length) == RECUT_OK) {
        joined[used++] = '<';
        memcpy(joined + used, value, length);
        used += length;
        joined[used++] = '>';
    }
    recut_task_count(t, "Test", "Calls", 1);
    return recut_task_emit(t, key, key_length, joined, used);
}

TEST(keys_and_values_are_any_bytes_and_values_keep_their_order) {
    write_file("in", BYTES("a\tb=3;a=\t\n;\xff=\0;a\tb=1;=e;a;a\n\0=x;a=;a\tb=2;"));
    recut_job *job = JOB_WITH("record-delimiter", ";", "split-size", "5", "jobs", "3");
    recut_job_set_map(job, cut_at_equals, NULL);
    recut_job_set_reduce(job, join_values, NULL);
    expect_part(job, "out/part-r-00000",
                BYTES("\t<e>\na\t<\t\n><><>\na\tb\t<3><1><2>\na\n\0\t<x>\n\xff\t<\0>\n"));
    assert_int_equal(recut_job_counter(job, FRAMEWORK, "Reduce input groups"), 5);

    int most = 1;
    recut_job_set_reduce(job, join_values, &most);
    expect_part(job, "out/part-r-00000", BYTES("\t<e>\na\t<\t\n>\na\tb\t<3>\na\n\0\t<x>\n\xff\t<\0>\n"));
    assert_int_equal(recut_job_counter(job, FRAMEWORK, "Reduce input records"), 9);
    assert_int_equal(recut_job_counter(job, "Test", "Calls"), 5);
    assert_int_equal(recut_job_counter(job, "Test", "Never named"), 0);
    recut_job_free(job);
}

TEST(functions_and_commands_mix) {
    write_file("in", BYTES("k=1\nj\nk=2\nk=3\n"));
    recut_job *job = JOB_WITH("map", "tr = '\t'", "split-size", "10");
    recut_job_set_combine(job, join_values, NULL);
    recut_job_set_reduce(job, join_values, NULL);
    expect_part(job, "out/part-r-00000", BYTES("j\t<<>>\nk\t<<1><2>><<3>>\n"));
    recut_job_free(job);

    job = JOB_WITH("reduce", "tr '\t' :");
    recut_job_set_map(job, cut_at_equals, NULL);
    expect_part(job, "out/part-r-00000", BYTES("j\nk:1\nk:2\nk:3\n"));
    recut_job_set_reduce(job, join_values, NULL);
    expect_failure(job, RECUT_USAGE, "both a reduce function and a --reduce command");
}

typedef struct {
    pthread_t owner;
    int records;
} thread_total;

static recut_status count_record(recut_task *t, const recut_record *record, void *context) {
    (void)record, (void)context;
    thread_total *mine = recut_task_state(t);
    if (mine->records++ == 0) {
        mine->owner = pthread_self();
    }
    return pthread_equal(mine->owner, pthread_self()) ? RECUT_OK
                                                      : recut_task_fail(t, "a state changed threads");
}

static void add_total(void *state, void *context) {
    int *states_and_records = context;
    states_and_records[0]++;
    states_and_records[1] += ((thread_total *)state)->records;
}

TEST(each_thread_keeps_one_state_through_all_its_tasks) {
    char text[400];
    memset(text, '\n', sizeof text);
    write_file("in", (slice){(const uint8_t *)text, sizeof text});
    int states_and_records[2] = {0};
    recut_job *job = JOB_WITH("split-size", "2", "jobs", "3");
    recut_job_set_map(job, count_record, NULL);
    recut_job_set_thread_state(job, sizeof(thread_total), add_total, states_and_records);
    assert_int_equal(recut_job_run(job, NULL), RECUT_OK);
    assert_in_range(states_and_records[0], 1, 3);
    assert_int_equal(states_and_records[1], sizeof text);
    recut_job_free(job);
}

/* The record says how to go wrong. */
static recut_status misbehave(recut_task *t, const recut_record *record, void *context) {
    const char *value = NULL;
    size_t length = 0;
    switch (record->bytes[0]) {
    case 'f':
        recut_task_fail(t, "no\033good");
        return RECUT_OK;
    case 'e':
        return RECUT_END;
    case 'v':
        recut_task_next_value(t, &value, &length);
        return RECUT_OK;
    case 'c':
        recut_job_cancel(context);
        return RECUT_OK;
    default:
        return RECUT_OK;
    }
}

static recut_job *misbehaving_on(slice input) {
    write_file("in", input);
    recut_job *job = JOB_WITH("jobs", "2");
    recut_job_set_map(job, misbehave, job);
    return job;
}

static recut_status refuse_key(recut_task *t, const char *key, size_t key_length, void *context) {
    (void)key, (void)key_length, (void)context;
    return recut_task_fail(t, "refused");
}

TEST(a_failing_function_fails_the_job_and_is_placed) {
    recut_error err =
        expect_failure(misbehaving_on(BYTES("ok\nfail\n")), RECUT_TASK, "good\n  at record 2, line 2");
    assert_null(strchr(err.text, '\033'));
    assert_int_equal(err.offset, 3);
    assert_int_equal(err.line, 2);
    expect_failure(misbehaving_on(BYTES("end\n")), RECUT_TASK, "the map function returned 1");
    expect_failure(misbehaving_on(BYTES("value\n")), RECUT_USAGE, "recut_task_next_value");
    expect_failure(misbehaving_on(BYTES("cancel\nfail\n")), RECUT_CANCELLED, "interrupted");

    recut_job *job = JOB_WITH("jobs", "2");
    recut_job_set_reduce(job, refuse_key, NULL);
    expect_failure(job, RECUT_TASK, "reduce task 0 failed: refused\n  at the key \"cancel\"");
}

TEST(a_job_needs_an_input) {
    recut_job *job = NULL;
    assert_int_equal(recut_job_new(NULL, &job, NULL), RECUT_OK);
    expect_failure(job, RECUT_USAGE, "recut_job_add_input");
    recut_job_free(NULL);
}

/* This program, unlike the command, does nothing about either signal. */
TEST(a_command_that_stops_reading_raises_no_sigpipe_and_an_ignored_sigchld_hides_no_failure) {
    static uint8_t text[2 * MIB];
    memset(text, '\n', sizeof text);
    write_file("in", (slice){text, sizeof text});
    recut_job *job = JOB_WITH("map", "exec <&-; echo done");
    expect_part(job, "out/part-r-00000", BYTES("done\n"));
    signal(SIGCHLD, SIG_IGN);
    expect_failure(job, RECUT_TASK, "SIGCHLD");
    signal(SIGCHLD, SIG_DFL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_FOLDER(a_map_function_gets_each_record_with_its_place_at_any_split_size),
        IN_A_FOLDER(without_reducers_pairs_go_straight_to_the_parts),
        IN_A_FOLDER(keys_and_values_are_any_bytes_and_values_keep_their_order),
        IN_A_FOLDER(functions_and_commands_mix),
        IN_A_FOLDER(each_thread_keeps_one_state_through_all_its_tasks),
        IN_A_FOLDER(a_failing_function_fails_the_job_and_is_placed),
        IN_A_FOLDER(a_job_needs_an_input),
        IN_A_FOLDER(a_command_that_stops_reading_raises_no_sigpipe_and_an_ignored_sigchld_hides_no_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
