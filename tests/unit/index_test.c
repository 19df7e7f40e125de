/* The stored form of an index, and the local file's index under failing system calls. */
#include "base/os.h"
#include "index/format.h"
#include "support/job_setup.h"
#include "support/outcome.h"
#include "verbs/indexing.h"

#include <endian.h>
#include <errno.h>
#include <xxhash.h>

static buffer stored_version_1(void) {
    buffer stored = {0};
    append_file(&stored, "data/index/version-1.recut");
    return stored;
}

static void renew_checksum(buffer *stored) {
    uint64_t checksum = htole64(XXH64(stored->data, stored->length - sizeof checksum, 0));
    memcpy(stored->data + stored->length - sizeof checksum, &checksum, sizeof checksum);
}

static void assert_refused(slice stored, const char *why) {
    cut_index index;
    recut_error err;
    assert_int_equal(index_parse(stored, &index, &err), RECUT_IO);
    assert_mentions(err.text, why);
    index_free(&index);
}

TEST(version_1_is_read_and_written_as_it_always_was) {
    buffer stored = stored_version_1(), again = {0};
    cut_index index;
    recut_error err;
    assert_int_equal(index_parse(buffer_slice(&stored), &index, &err), RECUT_OK);
    assert_int_equal(index.file.size, 365);
    assert_int_equal(index.file.modified_ms, 1700000000000);
    assert_int_equal(index.interval, 128);
    const cut expected[] = {{.offset = 0, .line = 1, .number = 1},
                            {.offset = 135, .line = 4, .number = 4},
                            {.offset = 270, .line = 7, .number = 7}};
    assert_int_equal(index_length(&index), COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_memory_equal(&index.checkpoints.items[i].at, &expected[i], offsetof(cut, after_cr));
    }
    must(index_encode(&index, &again, &err));
    assert_true(slice_equal(buffer_slice(&stored), buffer_slice(&again)));
    index_free(&index);
    buffer_free(&again);
    buffer_free(&stored);
}

TEST(the_largest_values_survive) {
    cut_index index = {.file = {INT64_MAX, INT64_MAX, UINT64_MAX, 0},
                       .text_size = INT64_MAX,
                       .interval = INT64_MAX,
                       .stats = {.found = INT64_MAX, .own_count = INT64_MAX}};
    cut_index parsed;
    checkpoint mark = {.at = {.offset = INT64_MAX, .line = INT64_MAX, .number = INT64_MAX, .after_cr = true},
                       .hash = UINT64_MAX};
    memset(&mark.at.state, 0xFF, sizeof mark.at.state);
    add_bytes(&index.checkpoints.bytes, &mark, sizeof mark);
    buffer stored = {0};
    recut_error err;
    must(index_encode(&index, &stored, &err));
    assert_int_equal(index_parse(buffer_slice(&stored), &parsed, &err), RECUT_OK);
    assert_memory_equal(&parsed, &index, offsetof(cut_index, checkpoints));
    assert_memory_equal(parsed.checkpoints.items, &mark, offsetof(cut, after_cr) + 1);
    assert_memory_equal(&parsed.checkpoints.items->at.state, &mark.at.state, sizeof mark.at.state);
    assert_true(parsed.checkpoints.items->hash == mark.hash);
    index_free(&parsed);
    index_free(&index);
    buffer_free(&stored);
}

TEST(any_changed_bit_or_lost_end_is_noticed) {
    buffer stored = stored_version_1();
    for (size_t bit = 0; bit < 8 * stored.length; bit++) {
        stored.data[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_refused(buffer_slice(&stored), bit < 64 ? "not in recut's format" : "damaged");
        stored.data[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_refused((slice){stored.data, bit / 8}, bit < 128 ? "not in recut's format" : "damaged");
    }
    buffer_free(&stored);
}

TEST(another_version_of_the_format_or_of_the_states_is_not_trusted) {
    buffer stored = stored_version_1();
    assert_true(stored.length > 10);
    for (size_t version_at = 8; version_at < min_size(10, stored.length); version_at++) {
        stored.data[version_at] += 2;
        renew_checksum(&stored);
        assert_refused(buffer_slice(&stored), "another release");
        stored.data[version_at] -= 2;
    }
    buffer_free(&stored);
}

TEST(cuts_must_rise_and_lie_in_the_file) {
    const uint64_t offsets[][2] = {{5, 5}, {5, 4}, {5, 11}};
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        cut_index index = {.file.size = 10, .interval = 1};
        for (size_t k = 0; k < 2; k++) {
            checkpoint mark = {.at = {.offset = offsets[i][k], .line = 1, .number = 1}};
            add_bytes(&index.checkpoints.bytes, &mark, sizeof mark);
        }
        buffer stored = {0};
        must(index_encode(&index, &stored, &(recut_error){0}));
        assert_refused(buffer_slice(&stored), "damaged");
        buffer_free(&stored);
        index_free(&index);
    }
}

static size_t calls_until_fault;

static int fail_one_call(os_call call) {
    return calls_until_fault-- != 0 ? 0 : call == OS_ALLOCATE ? ENOMEM : EIO;
}

/* Returns where a cursor for record 9 starts; 0 if there is none. */
static uint64_t write_and_use(const read_config *r) {
    recut_error err = {0};
    if (index_write(r, "in", &err) != RECUT_OK) {
        assert_true(err.code == RECUT_IO || err.code == RECUT_NO_MEMORY);
        return 0;
    }
    cursor *c = NULL;
    recut_status status = index_open_cursor(r, "in", 9, &c, &err);
    assert_true(status == RECUT_OK || status == RECUT_NO_MEMORY);
    uint64_t offset = c != NULL ? cursor_position(c)->offset : 0;
    cursor_close(c);
    return offset;
}

TEST(each_failing_call_gives_an_error_or_the_right_cut) {
    write_file("in", BYTES("1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n"));
    recut_options *options = recut_options_new();
    recut_error err;
    must(recut_options_set(options, "split-size", "6", &err));
    must(recut_options_set(options, "jobs", "1", &err));
    read_config r;
    must(read_config_open(options, NULL, 0, &r, &err));
    bool faulted = true;
    for (size_t call = 0; faulted; call++) {
        calls_until_fault = call;
        os_fault_hook = fail_one_call;
        uint64_t offset = write_and_use(&r);
        os_fault_hook = NULL;
        faulted = calls_until_fault > call;
        assert_true(offset == 12 || (faulted && offset == 0));
    }
    read_config_close(&r);
    recut_options_free(options);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_1_is_read_and_written_as_it_always_was),
        cmocka_unit_test(the_largest_values_survive),
        cmocka_unit_test(any_changed_bit_or_lost_end_is_noticed),
        cmocka_unit_test(another_version_of_the_format_or_of_the_states_is_not_trusted),
        cmocka_unit_test(cuts_must_rise_and_lie_in_the_file),
        IN_A_FOLDER(each_failing_call_gives_an_error_or_the_right_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
