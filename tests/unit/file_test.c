/* Files and pipes, on the way in and on the way out. */
#include "support/unit.h"

#include "base/os.h"
#include "sink/sink.h"
#include "source/source.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static const recut_options options;
static recut_error err;

static stream *open_descriptor(int fd, const cancel_token *stopping) {
    static char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", fd);
    stream *s = NULL;
    assert_int_equal(source_open(&options, path, stopping, &s, &err), RECUT_OK);
    return s;
}

TEST(a_file_keeps_its_first_size_and_may_not_shrink) {
    enum { SIZE = 100000 };
    int fd = memfd_create("file", 0);
    assert_int_equal(os_pwrite_all(fd, "end", 3, SIZE - 3), 0);
    stream *s = open_descriptor(fd, NULL);
    assert_int_equal(s->size, SIZE);
    assert_false(s->has_grown(s));

    static uint8_t bytes[2 * SIZE];
    size_t got = 0;
    assert_int_equal(os_pwrite_all(fd, "more", 4, SIZE), 0);
    assert_true(s->has_grown(s));
    assert_int_equal(s->read(s, bytes, sizeof bytes, &got, &err), RECUT_OK);
    assert_int_equal(got, SIZE);
    assert_memory_equal(bytes + SIZE - 3, "end", 3);

    assert_int_equal(ftruncate(fd, SIZE - 1), 0);
    assert_int_equal(s->read_at(s, SIZE - 3, bytes, 3, &err), RECUT_IO);
    assert_mentions(err.text, "shrank");
    stream_close(s);
    close(fd);
}

TEST(a_file_that_misstates_its_size_is_read_to_its_end) {
    stream *s = NULL;
    uint8_t bytes[5];
    size_t got = 0;
    assert_int_equal(source_open(&options, "/proc/self/status", NULL, &s, &err), RECUT_OK);
    assert_null(s->read_at);
    assert_int_equal(s->read(s, bytes, sizeof bytes, &got, &err), RECUT_OK);
    assert_memory_equal(bytes, "Name:", sizeof bytes);
    stream_close(s);
}

static void *cancel(void *stopping) {
    ((cancel_token *)stopping)->cancelled = true;
    return NULL;
}

TEST(an_open_pipe_gives_what_it_has_and_a_wait_can_be_cancelled) {
    int ends[2];
    cancel_token stopping = {0};
    assert_int_equal(os_pipe(ends), 0);
    assert_int_equal(os_write(ends[1], "a\n", 2), 2);
    stream *s = open_descriptor(ends[0], &stopping);
    uint8_t bytes[16];
    size_t got = 0;
    assert_int_equal(s->read(s, bytes, sizeof bytes, &got, &err), RECUT_OK);
    assert_int_equal(got, 2);

    pthread_t thread;
    assert_int_equal(os_thread_start(&thread, cancel, &stopping), 0);
    assert_int_equal(s->read(s, bytes, sizeof bytes, &got, &err), RECUT_CANCELLED);
    pthread_join(thread, NULL);
    stream_close(s);
    close(ends[0]);
    close(ends[1]);
}

TEST(a_closed_pipe_is_a_failure_and_not_a_signal) {
    int ends[2];
    sink *out = NULL;
    signal(SIGPIPE, SIG_DFL);
    assert_int_equal(os_pipe(ends), 0);
    close(ends[0]);
    assert_int_equal(sink_adopt(ends[1], "pipe", CODEC_NONE, &out, &err), RECUT_OK);
    assert_int_equal(sink_write(out, "a", 1, &err), RECUT_OK);
    assert_int_equal(sink_flush(out, &err), RECUT_IO);
    assert_int_equal(err.os_errno, EPIPE);
    sink_free(out);
}

TEST(writes_of_any_sizes_stay_in_order) {
    static uint8_t bytes[400000];
    static uint8_t written[sizeof bytes];
    static const size_t sizes[] = {1, 0, 16383, 16383, 16383, 16383, 16383, 16384, 5, 70000, 3};
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (uint8_t)(i % 251);
    }
    int fd = memfd_create("file", 0);
    sink *out = NULL;
    size_t length = 0;
    assert_int_equal(sink_adopt(dup(fd), "file", CODEC_NONE, &out, &err), RECUT_OK);
    for (size_t i = 0; i < COUNT_OF(sizes); length += sizes[i++]) {
        assert_int_equal(sink_write(out, bytes + length, sizes[i], &err), RECUT_OK);
    }
    assert_int_equal(sink_commit(out, &err), RECUT_OK);
    assert_int_equal(os_pread_all(fd, written, sizeof written, 0), length);
    assert_memory_equal(written, bytes, length);
    sink_free(out);
    close(fd);
}

static size_t calls_left;

static int fail_in_turn(os_call call) {
    (void)call;
    return calls_left-- == 0 ? ENOSPC : 0;
}

static recut_status publish(const char *path, sink **out) {
    TRY(sink_open(path, NULL, out, &err));
    TRY(sink_write(*out, "text\n", 5, &err));
    return sink_commit(*out, &err);
}

static size_t count_entries(const char *folder) {
    size_t count = 0;
    DIR *directory = opendir(folder);
    while (directory != NULL && readdir(directory) != NULL) {
        count++;
    }
    assert_true(directory != NULL && closedir(directory) == 0);
    return count - 2;
}

TEST(an_output_that_fails_at_any_step_leaves_no_trace) {
    char folder[] = "/tmp/recut-test-XXXXXX";
    char path[sizeof folder + 16];
    assert_non_null(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/out.zst", folder);
    recut_status status = RECUT_IO;
    size_t turn = 0;
    for (; status != RECUT_OK; turn++) {
        sink *out = NULL;
        calls_left = turn;
        os_fault_hook = fail_in_turn;
        status = publish(path, &out);
        os_fault_hook = NULL;
        sink_free(out);
        assert_int_equal(count_entries(folder), status == RECUT_OK);
    }
    assert_in_range(turn, PLATFORM_LINUX ? 8 : 7, 100);
    assert_int_equal(unlink(path), 0);
    assert_int_equal(rmdir(folder), 0);
}

static int refuse_nameless_file(os_call call) {
    return call == OS_OPEN && calls_left-- == 0 ? EOPNOTSUPP : 0;
}

static sink *open_in_a_stage(const char *path) {
    sink *out = NULL;
    calls_left = 0;
    os_fault_hook = refuse_nameless_file;
    recut_status status = sink_open(path, NULL, &out, &err);
    os_fault_hook = NULL;
    return status == RECUT_OK ? out : NULL;
}

TEST(without_nameless_files_the_next_run_removes_what_a_killed_one_left) {
    char folder[] = "/tmp/recut-test-XXXXXX";
    char path[sizeof folder + 16];
    assert_non_null(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/out", folder);
    pid_t killed = fork();
    if (killed == 0) {
        open_in_a_stage(path);
        raise(SIGKILL);
    }
    assert_int_equal(waitpid(killed, NULL, 0), killed);
    assert_int_equal(count_entries(folder), 1);
    sink *first = open_in_a_stage(path);
    assert_int_equal(count_entries(folder), 1);
    sink *second = open_in_a_stage(path);
    assert_int_equal(count_entries(folder), 2);
    assert_int_equal(sink_commit(first, &err), RECUT_OK);
    sink_free(first);
    sink_free(second);
    assert_int_equal(unlink(path), 0);
    assert_int_equal(rmdir(folder), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_keeps_its_first_size_and_may_not_shrink),
        cmocka_unit_test(a_file_that_misstates_its_size_is_read_to_its_end),
        cmocka_unit_test(an_open_pipe_gives_what_it_has_and_a_wait_can_be_cancelled),
        cmocka_unit_test(a_closed_pipe_is_a_failure_and_not_a_signal),
        cmocka_unit_test(writes_of_any_sizes_stay_in_order),
        cmocka_unit_test(an_output_that_fails_at_any_step_leaves_no_trace),
        cmocka_unit_test(without_nameless_files_the_next_run_removes_what_a_killed_one_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
