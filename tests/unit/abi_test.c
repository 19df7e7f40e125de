/* What released programs have compiled in. No number here may change. */
#include <recut/batch.h>
#include <recut/inspect.h>
#include <recut/recut.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define assert_member(type, member, offset, size)                                                            \
    do {                                                                                                     \
        assert_int_equal(offsetof(type, member), offset);                                                    \
        assert_int_equal(sizeof(((type *)NULL)->member), size);                                              \
    } while (0)

static void statuses_keep_their_values(void **state) {
    (void)state;
    assert_int_equal(sizeof(recut_status), 4);
    assert_int_equal(RECUT_OK, 0);
    assert_int_equal(RECUT_END, 1);
    assert_int_equal(RECUT_USAGE, 2);
    assert_int_equal(RECUT_IO, 3);
    assert_int_equal(RECUT_NO_MEMORY, 4);
    assert_int_equal(RECUT_BAD_RECORD, 5);
    assert_int_equal(RECUT_LIMIT, 6);
    assert_int_equal(RECUT_TASK, 7);
    assert_int_equal(RECUT_CANCELLED, 8);
}

/* Callers allocate it, so it cannot even grow. */
static void an_error_keeps_its_layout(void **state) {
    (void)state;
    assert_member(recut_error, code, 0, 4);
    assert_member(recut_error, os_errno, 4, 4);
    assert_member(recut_error, offset, 8, 8);
    assert_member(recut_error, line, 16, 8);
    assert_member(recut_error, text, 24, 4072);
    assert_int_equal(sizeof(recut_error), 4096);
    assert_int_equal(_Alignof(recut_error), 8);
}

/* The library allocates this and those below, so a member may be added at the end, and the size raised. */
static void a_record_keeps_its_layout(void **state) {
    (void)state;
    assert_member(recut_record, bytes, 0, 8);
    assert_member(recut_record, length, 8, 8);
    assert_member(recut_record, file, 16, 8);
    assert_member(recut_record, offset, 24, 8);
    assert_member(recut_record, number, 32, 8);
    assert_member(recut_record, line, 40, 8);
    assert_int_equal(sizeof(recut_record), 48);
}

static void batches_inspections_and_kinds_of_access_stay_as_they_are(void **state) {
    (void)state;
    assert_member(recut_batch, count, 8, 8);
    assert_member(recut_batch, file, 16, 8);
    assert_member(recut_batch, file_index, 24, 8);
    assert_member(recut_batch, framing, 32, 8);
    assert_member(recut_batch, header, 40, 8);
    assert_member(recut_batch, header_length, 48, 8);
    assert_member(recut_batch, sep, 56, 8);
    assert_member(recut_batch, sep_length, 64, 8);
    assert_int_equal(offsetof(recut_batch, records), 0);
    assert_int_equal(offsetof(recut_inspection, json), 0);
    assert_int_equal(offsetof(recut_inspection, options), 8);
    assert_int_equal(RECUT_ACCESS_ONCE, 0);
    assert_int_equal(RECUT_ACCESS_IN_ORDER, 1);
    assert_int_equal(RECUT_ACCESS_RANDOM, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(statuses_keep_their_values),
        cmocka_unit_test(an_error_keeps_its_layout),
        cmocka_unit_test(a_record_keeps_its_layout),
        cmocka_unit_test(batches_inspections_and_kinds_of_access_stay_as_they_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
