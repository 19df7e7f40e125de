/* Zip archives where the system fails. tests/cli/test_zip.py has the rest. */
#include "support/unit.h"

#include "base/os.h"
#include "source/listing.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* The stored members a and b, each of which holds its name as a line. */
static const char archive[] =
    "\120\113\3\4\24\0\0\0\0\0\0\0\41\0\7\241\352\335\2\0\0\0\2\0\0\0\1\0\0\0"
    "\141\141\12\120\113\3\4\24\0\0\0\0\0\0\0\41\0\304\362\307\366\2\0\0\0\2\0\0\0\1"
    "\0\0\0\142\142\12\120\113\1\2\24\3\24\0\0\0\0\0\0\0\41\0\7\241\352\335\2\0\0\0"
    "\2\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\200\1\0\0\0\0\141\120\113\1\2\24\3\24"
    "\0\0\0\0\0\0\0\41\0\304\362\307\366\2\0\0\0\2\0\0\0\1\0\0\0\0\0\0\0\0"
    "\0\0\0\200\1\41\0\0\0\142\120\113\5\6\0\0\0\0\2\0\2\0\136\0\0\0\102\0\0\0"
    "\0\0";

static size_t calls_left;

static int fail_in_turn(os_call call) {
    (void)call;
    return calls_left-- == 0 ? ENOMEM : 0;
}

static recut_status append_file(const listing *files, size_t index, uint8_t *text, size_t *length,
                                recut_error *err) {
    stream *s = NULL;
    recut_status status = listing_open(files, index, NULL, NULL, &s, err);
    for (size_t got = 1; status == RECUT_OK && got > 0; *length += got) {
        status = s->read(s, text + *length, 1, &got, err);
    }
    stream_close(s);
    return status;
}

TEST(a_failure_at_any_step_is_reported_and_leaves_nothing_open) {
    char path[] = "/tmp/recut-test-XXXXXX";
    int fd = mkstemp(path);
    assert_int_equal(os_pwrite_all(fd, archive, sizeof archive - 1, 0), 0);
    close(fd);
    recut_status status = RECUT_IO;
    size_t turn = 0;
    uint8_t text[8] = {0};
    for (; status != RECUT_OK && turn < 100; turn++) {
        recut_error err;
        listing files = {0};
        size_t length = 0;
        calls_left = turn;
        os_fault_hook = fail_in_turn;
        status = listing_make(&(recut_options){0}, &(const char *){path}, 1, &files, &err);
        for (size_t i = 0; status == RECUT_OK && i < files.count; i++) {
            status = append_file(&files, i, text, &length, &err);
        }
        os_fault_hook = NULL;
        listing_free(&files);
        int lowest_free = dup(STDERR_FILENO);
        assert_int_equal(lowest_free, fd);
        close(lowest_free);
    }
    assert_in_range(turn, 8, 99);
    assert_string_equal(text, "a\nb\n");
    unlink(path);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failure_at_any_step_is_reported_and_leaves_nothing_open)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
