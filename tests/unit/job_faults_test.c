/* Fails each call that small jobs make of the system, in turn. Every run must give the right output, or a
 * clear error and no output; and leave no descriptor, child or temporary behind. Leaked memory is found when
 * this runs under AddressSanitizer. */
#include "base/os.h"
#include "support/effort.h"
#include "support/job_setup.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <zlib.h>

enum { LONGEST_RUN_SECONDS = 60 };

static const struct {
    const char *name;
    int os_errno;
} faults[OS_CALL_KINDS] = {
    [OS_ALLOCATE] = {"allocation", ENOMEM}, [OS_OPEN] = {"open", EMFILE},   [OS_READ] = {"read", EIO},
    [OS_WRITE] = {"write", ENOSPC},         [OS_SYNC] = {"fsync", EIO},     [OS_RENAME] = {"rename", EIO},
    [OS_THREAD] = {"thread start", EAGAIN}, [OS_SPAWN] = {"spawn", EAGAIN},
};

typedef struct {
    const char *name;
    const char *settings[16];
    size_t records;
    bool has_functions, is_gzipped, has_bad_records, prints, spills, spawns, has_one_thread;
    bool is_large; /* too slow to run for every call, so the number of the failing one doubles instead */
} scenario;

/* Calls of one kind fail, from the FIRST to the LAST, counted from 1. */
static struct {
    os_call kind;
    size_t first, last;
    atomic_size_t calls;
} injection;

static int inject(os_call kind) {
    size_t call = kind == injection.kind ? ++injection.calls : 0;
    return call >= injection.first && call <= injection.last ? faults[kind].os_errno : 0;
}

static recut_status map(recut_task *t, const recut_record *record, void *context) {
    (void)context;
    recut_task_count(t, "Test", "Records", 1);
    recut_task_emit(t, record->bytes, 7, record->bytes, record->length);
    return RECUT_OK; /* a failure must come through all the same */
}

static recut_status reduce(recut_task *t, const char *key, size_t key_length, void *context) {
    (void)context;
    const char *value = NULL;
    size_t length = 0;
    while (recut_task_next_value(t, &value, &length) == RECUT_OK) {
        recut_task_emit(t, key, key_length, value, length);
    }
    return RECUT_OK;
}

static void write_input(const scenario *s) {
    gzFile file = gzopen("in", s->is_gzipped ? "w" : "wT");
    assert_non_null(file);
    for (size_t i = 0; i < s->records; i++) {
        gzprintf(file,
                 s->has_bad_records && i % 5 == 2 ? "{\"k\":%zu, bad %zu}\n"
                                                  : "{\"k\":%zu,\n\"v\":\"%0200zu\"}\n",
                 i * 7 % 10, i);
    }
    assert_int_equal(gzclose(file), Z_OK);
}

static recut_status run_job(const scenario *s, recut_error *err) {
    recut_job *job = NULL;
    recut_status status = make_job(s->settings, &job, err);
    if (status == RECUT_OK && s->has_functions) {
        recut_job_set_map(job, map, NULL);
        recut_job_set_combine(job, reduce, NULL);
        recut_job_set_reduce(job, reduce, NULL);
        recut_job_set_thread_state(job, 16, NULL, NULL);
    }
    status = status == RECUT_OK ? recut_job_run(job, err) : status;
    if (status == RECUT_OK) {
        assert_int_equal(recut_job_counter(job, "Map-Reduce Framework", "Spilled Records") > 0, s->spills);
        assert_int_equal(recut_job_counter(job, "Test", "Records"), s->has_functions ? s->records : 0);
    }
    recut_job_free(job);
    return status;
}

static recut_status run_with_faults(const scenario *s, recut_error *err) {
    fflush(stdout);
    int standard = dup(STDOUT_FILENO);
    int printed = open("printed", O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    dup2(printed, STDOUT_FILENO);
    close(printed);
    alarm(LONGEST_RUN_SECONDS);
    injection.calls = 0;
    os_fault_hook = inject;
    recut_status status = run_job(s, err);
    os_fault_hook = NULL;
    dup2(standard, STDOUT_FILENO);
    close(standard);
    return status;
}

static size_t count_names(const char *folder) {
    DIR *names = opendir(folder);
    assert_non_null(names);
    size_t count = 0;
    while (readdir(names) != NULL) {
        count++;
    }
    closedir(names);
    return count - 2;
}

/* Appends the names and contents of the files in "out", and removes it. */
static void take_parts(buffer *output) {
    struct dirent **names = NULL;
    int count = scandir("out", &names, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        char path[300];
        recut_error err;
        snprintf(path, sizeof path, "out/%s", names[i]->d_name);
        if (names[i]->d_name[0] != '.') {
            assert_int_equal(buffer_append(output, path, strlen(path), &err), RECUT_OK);
            append_file(output, path);
        }
        free(names[i]);
    }
    free(names);
    remove_all("out");
}

static bool take_file(buffer *output, const char *path) {
    bool exists = access(path, F_OK) == 0;
    if (exists) {
        append_file(output, path);
        remove(path);
    }
    return exists;
}

typedef struct {
    buffer output, rejects;
    size_t descriptors;
} outcome;

static void free_outcome(outcome *o) {
    buffer_free(&o->output);
    buffer_free(&o->rejects);
}

static bool names_the_cause(const recut_error *err) {
    int cause = faults[injection.kind].os_errno;
    return injection.kind == OS_ALLOCATE
               ? strcasestr(err->text, "memory") != NULL
               : err->os_errno == cause && strstr(err->text, strerror(cause)) != NULL;
}

/* Returns what is wrong with the run, or NULL. */
static const char *judge(const scenario *s, const outcome *right, outcome *found, recut_error *err) {
    bool failed = run_with_faults(s, err) != RECUT_OK;
    if (failed && access("out", F_OK) == 0) {
        return "it failed, but left its output";
    }
    take_file(&found->output, "printed");
    take_parts(&found->output);
    bool has_rejects = take_file(&found->rejects, "rejects");
    found->descriptors = count_names("/proc/self/fd");
    if (count_names(".") != 1) {
        return "it left a temporary file";
    }
    if (waitpid(-1, NULL, WNOHANG) != -1) {
        return "it left a child";
    }
    if (right == NULL) {
        return failed ? "it failed without a fault" : NULL;
    }
    if (found->descriptors != right->descriptors) {
        return "it leaked a descriptor";
    }
    slice expected = buffer_slice(&right->output);
    expected.length = failed ? min_size(expected.length, found->output.length) : expected.length;
    if (!slice_equal(buffer_slice(&found->output), expected) ||
        ((has_rejects || !failed) &&
         !slice_equal(buffer_slice(&found->rejects), buffer_slice(&right->rejects)))) {
        return "its output is wrong";
    }
    bool had_fault = injection.calls >= injection.first;
    if (failed && !(had_fault && names_the_cause(err))) {
        return "its error does not name the cause";
    }
    bool must_fail = injection.kind == OS_WRITE || injection.kind == OS_RENAME || injection.kind == OS_SPAWN;
    return had_fault && must_fail && !failed ? "it did not notice the fault" : NULL;
}

static void check_run(const scenario *s, const outcome *right, outcome *found) {
    recut_error err = {0};
    const char *problem = judge(s, right, found, &err);
    if (problem != NULL) {
        fail_msg("%s, failing %s %zu%s: %s (%s)", s->name, faults[injection.kind].name, injection.first,
                 injection.last > injection.first ? " and all later" : "", problem, err.text);
    }
}

/* Returns whether a run makes any call of the kind. */
static bool fail_in_turn(const scenario *s, const outcome *right, os_call kind, bool stays_broken) {
    injection.kind = kind;
    for (injection.first = 1;;
         injection.first += s->is_large ? injection.first * test_stride() : test_stride()) {
        injection.last = stays_broken ? SIZE_MAX : injection.first;
        outcome found = {0};
        check_run(s, right, &found);
        free_outcome(&found);
        if (injection.calls < injection.first) {
            return injection.first > 1;
        }
    }
}

static bool makes_call(const scenario *s, os_call kind) {
    switch (kind) {
    case OS_SPAWN:
        return s->spawns;
    case OS_THREAD:
        return !s->has_one_thread;
    case OS_SYNC:
    case OS_RENAME:
        return !s->prints;
    default:
        return true;
    }
}

static void sweep(const scenario *s) {
    write_input(s);
    outcome right = {0};
    injection.first = SIZE_MAX;
    check_run(s, NULL, &right);
    assert_true(right.output.length > 100);
    assert_int_equal(right.rejects.length > 0, s->has_bad_records);
    for (os_call kind = 0; kind < OS_CALL_KINDS; kind++) {
        assert_int_equal(fail_in_turn(s, &right, kind, true), makes_call(s, kind));
        if (!s->is_large) {
            fail_in_turn(s, &right, kind, false);
        }
    }
    free_outcome(&right);
}

#define SWEEP(test, ...)                                                                                     \
    TEST(test) {                                                                                             \
        sweep(&(scenario){#test, __VA_ARGS__});                                                              \
    }
#define USUAL "json", "true", "jobs", "2", "tmp", "."

SWEEP(passing_through, {USUAL, "split-size", "1K", "reducers", "2"}, .records = 12)
SWEEP(commands, {USUAL, "split-size", "1K", "map", "exec cat", "combine", "exec cat", "reduce", "exec cat"},
      .records = 6, .spawns = true)
SWEEP(functions, {USUAL, "split-size", "1K", "as", "line", "reducers", "2"}, .records = 6,
      .has_functions = true)
SWEEP(spilling, {USUAL, "memory", "100K", "reducers", "2"}, .records = 330, .spills = true,
      .has_one_thread = true)
SWEEP(spilling_a_hot_key, {USUAL, "memory", "100K", "with", "file"}, .records = 330, .spills = true,
      .has_one_thread = true)
SWEEP(spilling_on_two_threads, {USUAL, "memory", "16M", "reducers", "2"}, .records = 30000, .spills = true,
      .is_large = true)
SWEEP(compressed, {USUAL, "compress", "zstd", "reducers", "2"}, .records = 12, .is_gzipped = true)
SWEEP(rejects, {USUAL, "rejects", "rejects", "split-size", "1K", "reducers", "0"}, .records = 12,
      .has_bad_records = true)
SWEEP(spooling, {USUAL, "output", "-", "reducers", "0", "split-size", "140K"}, .records = 900,
      .is_gzipped = true, .prints = true)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_FOLDER(passing_through), IN_A_FOLDER(commands),           IN_A_FOLDER(functions),
        IN_A_FOLDER(spilling),        IN_A_FOLDER(spilling_a_hot_key), IN_A_FOLDER(compressed),
        IN_A_FOLDER(rejects),         IN_A_FOLDER(spooling),           IN_A_FOLDER(spilling_on_two_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
