/* Plan tasks and splits on their way through Java. */
#include "plan/input_split.h"
#include "plan/wire.h"
#include "support/outcome.h"
#include "support/unit.h"

static void assert_refused(slice wire, size_t size) {
    input_split split;
    recut_error err;
    assert_int_equal(wire_decode(wire, &split, size, &(slice){0}, &err), RECUT_USAGE);
    assert_mentions(err.text, "another release of recut");
}

TEST(only_what_this_release_sent_is_taken) {
    input_split sent = {.signature = 7}, taken = {0};
    buffer wire = {0};
    recut_error err;
    must(wire_encode(&sent, sizeof sent, slice_of("window"), &wire, &err));
    slice tail = {0};
    must(wire_decode(buffer_slice(&wire), &taken, sizeof taken, &tail, &err));
    assert_true(slice_equal(tail, slice_of("window")));
    wire.length -= tail.length;
    assert_int_equal(taken.signature, 7);

    size_t word = wire.length - sizeof sent;
    assert_int_equal(word, 8);
    for (size_t at = 0; at < word; at++) {
        wire.data[at]++;
        assert_refused(buffer_slice(&wire), sizeof sent);
        wire.data[at]--;
    }
    assert_refused((slice){wire.data + word, sizeof sent}, sizeof sent - word); /* without the word */
    assert_refused((slice){wire.data, wire.length - 1}, sizeof sent);
    assert_refused(buffer_slice(&wire), sizeof sent - 1); /* a struct that has changed */
    buffer_free(&wire);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(only_what_this_release_sent_is_taken)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
