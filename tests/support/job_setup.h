/* For tests of the public job API: a folder of their own to work in, and short ways to set up a job. */
#ifndef RECUT_TESTS_SUPPORT_JOB_SETUP_H
#define RECUT_TESTS_SUPPORT_JOB_SETUP_H

#include "base/bytes.h"
#include "base/tree.h"
#include "support/unit.h"

#include <recut/job.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* Returns 0 if nothing is left. */
static inline int remove_all(const char *path) {
    tree_remove(path);
    return access(path, F_OK) == 0;
}

/* A set-up and a tear-down for cmocka. In memory, a sync costs nothing. */
static inline int enter_folder(void **state) {
    char *path = *state = strdup("/dev/shm/recut-test-XXXXXX");
    return path != NULL && mkdtemp(path) != NULL ? chdir(path) : -1;
}

static inline int leave_folder(void **state) {
    int status = chdir("/") != 0 || remove_all(*state) != 0;
    free(*state);
    return status;
}

#define IN_A_FOLDER(test) cmocka_unit_test_setup_teardown(test, enter_folder, leave_folder)
#define BYTES(literal) ((slice){(const uint8_t *)(literal), sizeof(literal) - 1})

static inline void write_file(const char *path, slice content) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(content.data, 1, content.length, file), content.length);
    assert_int_equal(fclose(file), 0);
}

static inline void append_file(buffer *content, const char *path) {
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    recut_error err;
    char piece[4096];
    for (size_t got = 0; (got = fread(piece, 1, sizeof piece, file)) > 0;) {
        assert_int_equal(buffer_append(content, piece, got, &err), RECUT_OK);
    }
    fclose(file);
}

/* SETTINGS are names and values in turn, up to a NULL. The job reads "in" and writes "out". */
static inline recut_status make_job(const char *const *settings, recut_job **job, recut_error *err) {
    *job = NULL;
    recut_options *options = recut_options_new();
    if (options == NULL) {
        return FAIL_MEMORY(err);
    }
    recut_status status = recut_options_set(options, "output", "out", err);
    for (size_t i = 0; status == RECUT_OK && settings[i] != NULL; i += 2) {
        status = recut_options_set(options, settings[i], settings[i + 1], err);
    }
    status = status == RECUT_OK ? recut_job_new(options, job, err) : status;
    recut_options_free(options);
    return status == RECUT_OK ? recut_job_add_input(*job, "in", err) : status;
}

#endif
