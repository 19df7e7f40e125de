/* The promises of base/platform, which its Linux forms and its POSIX forms must both keep. */
#include "base/bytes.h"
#include "base/platform/files.h"
#include "base/platform/pipes.h"
#include "base/platform/process.h"
#include "base/platform/timed_wait.h"
#include "base/tree.h"
#include "support/unit.h"

#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

static char folder[] = "/tmp/recut-test-XXXXXX";

static int enter_folder(void **state) {
    (void)state;
    return mkdtemp(folder) != NULL ? chdir(folder) : -1;
}

static int remove_folder(void **state) {
    (void)state;
    tree_remove(folder);
    return 0;
}

static void make_file(const char *path, const char *text, mode_t mode) {
    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL, mode);
    assert_int_equal(write(fd, text, strlen(text)), strlen(text));
    close(fd);
}

typedef struct {
    int fault;
    char output[256];
} outcome;

static outcome run(spawn_plan plan, const char *program, const char *script) {
    int ends[2];
    assert_int_equal(platform_pipe(ends), 0);
    plan.arguments = (char *[]){(char *)program, (char *)"-c", (char *)script, NULL};
    plan.environment = (char *[]){(char *)"PATH=/bin:/usr/bin", NULL};
    plan.streams = (int[]){STDIN_FILENO, ends[1], STDERR_FILENO};
    pid_t child = 0;
    outcome o = {.fault = platform_spawn(&plan, &child)};
    close(ends[1]);
    size_t length = 0;
    for (ssize_t got = 0; (got = read(ends[0], o.output + length, sizeof o.output - 1 - length)) > 0;) {
        length += (size_t)got;
    }
    close(ends[0]);
    assert_int_equal(waitpid(-1, NULL, 0), o.fault == 0 ? child : -1);
    return o;
}

TEST(a_child_starts_in_its_directory_and_its_parent_stays) {
    assert_string_equal(run((spawn_plan){.directory = "/usr"}, "sh", "pwd").output, "/usr\n");
    char here[PATH_MAX];
    assert_string_equal(getcwd(here, sizeof here), folder);
}

TEST(a_child_that_cannot_start_gives_the_reason_and_is_reaped) {
    make_file("data", "", 0600);
    make_file("unmarked", "echo run by a shell\n", 0700);
    assert_int_equal(run((spawn_plan){0}, "no-such-program", "").fault, ENOENT);
    assert_int_equal(run((spawn_plan){0}, "", "").fault, ENOENT);
    assert_int_equal(run((spawn_plan){0}, "./data", "").fault, EACCES);
    assert_int_equal(run((spawn_plan){.closes_others = true}, "./unmarked", "").fault, ENOEXEC);
    assert_int_equal(run((spawn_plan){.directory = "data"}, "sh", "").fault, ENOTDIR);
}

TEST(the_search_passes_over_what_cannot_be_run) {
    char before[4 * PATH_MAX];
    snprintf(before, sizeof before, "%s", getenv("PATH"));
    assert_int_equal(mkdir("first", 0700), 0);
    make_file("first/tool", "", 0600);
    make_file("tool", "#!/bin/sh\necho found\n", 0700);
    setenv("PATH", "missing:first::/bin", 1);
    assert_string_equal(run((spawn_plan){0}, "tool", "").output, "found\n");
    setenv("PATH", "first:/bin", 1);
    assert_int_equal(run((spawn_plan){0}, "tool", "").fault, EACCES);
    setenv("PATH", before, 1);
}

/* Not the last command, since the shell would then become ls, and list ls's own descriptor too. */
#define LIST_DESCRIPTORS "ls /proc/$$/fd; true"

TEST(a_hosted_child_gets_none_of_the_hosts_descriptors) {
    int held[200];
    for (size_t i = 0; i < COUNT_OF(held); i++) {
        held[i] = fcntl(STDERR_FILENO, F_DUPFD, 100);
    }
    assert_string_equal(run((spawn_plan){.closes_others = true}, "sh", LIST_DESCRIPTORS).output, "0\n1\n2\n");
    assert_string_equal(run((spawn_plan){0}, "sh", "[ -e /proc/$$/fd/299 ] && echo kept").output, "kept\n");
    for (size_t i = 0; i < COUNT_OF(held); i++) {
        close(held[i]);
    }
}

static void *make_pipes(void *stopping) {
    for (int ends[2]; !*(atomic_bool *)stopping && platform_pipe(ends) == 0;) {
        close(ends[0]);
        close(ends[1]);
    }
    return NULL;
}

TEST(no_child_gets_a_pipe_that_another_thread_is_making) {
    outcome alone = run((spawn_plan){0}, "sh", LIST_DESCRIPTORS);
    atomic_bool stopping = false;
    pthread_t maker;
    assert_int_equal(pthread_create(&maker, NULL, make_pipes, &stopping), 0);
    int leaks = 0;
    for (int i = 0; i < 100; i++) {
        leaks += strcmp(run((spawn_plan){0}, "sh", LIST_DESCRIPTORS).output, alone.output) != 0;
    }
    stopping = true;
    pthread_join(maker, NULL);
    assert_int_equal(leaks, 0);
}

TEST(a_folder_is_renamed_over_nothing) {
    assert_int_equal(mkdir("made", 0700), 0);
    assert_int_equal(mkdir("empty", 0700), 0);
    assert_int_equal(symlink("nowhere", "dangling"), 0);
    const char *const taken[] = {"empty", "dangling"};
    for (size_t i = 0; i < COUNT_OF(taken); i++) {
        assert_false(platform_rename_to_new("made", taken[i]));
        assert_int_equal(errno, EEXIST);
    }
    assert_true(platform_rename_to_new("made", "new"));
    assert_int_equal(rmdir("new"), 0);
}

static char own_path[PATH_MAX];

TEST(the_program_finds_its_own_file) {
    char found[PATH_MAX];
    platform_note_program_name(own_path);
    assert_true(platform_program_path(found));
    assert_string_equal(found, own_path);

    char *slash = strrchr(own_path, '/');
    char search[2 * PATH_MAX];
    snprintf(search, sizeof search, "/bin:%.*s:/usr/bin", (int)(slash - own_path), own_path);
    setenv("PATH", search, 1);
    platform_note_program_name(slash + 1);
    assert_true(platform_program_path(found));
    assert_string_equal(found, own_path);
}

TEST(a_timed_wait_lasts_its_time) {
    pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_cond_t changed;
    timed_wait_init(&changed);
    struct timespec from;
    struct timespec to;
    pthread_mutex_lock(&lock);
    clock_gettime(CLOCK_MONOTONIC, &from);
    while (timed_wait(&changed, &lock, 20)) {
    }
    clock_gettime(CLOCK_MONOTONIC, &to);
    pthread_mutex_unlock(&lock);
    pthread_cond_destroy(&changed);
    assert_true((to.tv_sec - from.tv_sec) * 1000000000 + to.tv_nsec - from.tv_nsec >= 20000000);
}

int main(int argc, char **argv) {
    if (argc == 0 || realpath(argv[0], own_path) == NULL) {
        return 1;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_child_starts_in_its_directory_and_its_parent_stays),
        cmocka_unit_test(a_child_that_cannot_start_gives_the_reason_and_is_reaped),
        cmocka_unit_test(the_search_passes_over_what_cannot_be_run),
        cmocka_unit_test(a_hosted_child_gets_none_of_the_hosts_descriptors),
        cmocka_unit_test(no_child_gets_a_pipe_that_another_thread_is_making),
        cmocka_unit_test(a_folder_is_renamed_over_nothing),
        cmocka_unit_test(the_program_finds_its_own_file),
        cmocka_unit_test(a_timed_wait_lasts_its_time),
    };
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
