/* Writes that leave an ordered stage, as a sink makes them. */
#include "base/deferred_write.h"
#include "base/os.h"
#include "base/pipeline.h"
#include "sink/sink.h"
#include "support/job_setup.h"
#include "support/rng.h"

#include <errno.h>
#include <semaphore.h>
#include <time.h>

enum { ITEMS = 40 };

typedef struct {
    sink *out;
    rng draws;
    size_t made, given;
    bool ends_in_last_stage;
    buffer expected;
} copying;

static recut_status make(void *context, void *item, recut_error *err) {
    (void)item, (void)err;
    return ((copying *)context)->made++ < ITEMS ? RECUT_OK : RECUT_END;
}

/* Short texts are gathered, and long ones are not. The very last is long. */
static recut_status give_texts(void *context, void *item, recut_error *err) {
    static const size_t lengths[] = {1, 900, 16383, 16384, 40000};
    copying *c = context;
    buffer *text = item;
    bool is_last = ++c->given == ITEMS;
    for (size_t left = 1 + rng_below(&c->draws, 3); left > 0; left--) {
        size_t length = is_last ? 20000 : RNG_PICK(&c->draws, lengths);
        TRY(buffer_reserve(text, length, err));
        memset(text->data + text->length, (int)rng_below(&c->draws, 256), length);
        text->length += length;
        TRY(buffer_append(&c->expected, text->data, length, err));
        TRY(sink_take(c->out, text, err));
    }
    return is_last && c->ends_in_last_stage ? RECUT_END : RECUT_OK;
}

static void free_text(void *context, void *item) {
    (void)context;
    buffer_free(item);
}

static recut_status copy(copying *c, size_t threads, recut_error *err) {
    static const pipeline_stage stages[] = {{make, true}, {give_texts, true}};
    pipeline plan = {stages, COUNT_OF(stages), c, threads, 2 * threads, sizeof(buffer), free_text, NULL};
    TRY(sink_open("out", NULL, &c->out, err));
    TRY(pipeline_run(&plan, err));
    return sink_commit(c->out, err);
}

/* The file is either right or absent. */
static recut_status check_copy(uint64_t seed, size_t threads, recut_error *err) {
    copying c = {.draws = {seed}, .ends_in_last_stage = seed % 2 == 1};
    recut_status status = copy(&c, threads, err);
    os_fault_hook = NULL;
    sink_free(c.out);
    if (status == RECUT_OK) {
        buffer written = {0};
        append_file(&written, "out");
        assert_true(slice_equal(buffer_slice(&written), buffer_slice(&c.expected)));
        buffer_free(&written);
    }
    assert_int_equal(unlink("out") == 0, status == RECUT_OK);
    buffer_free(&c.expected);
    return status;
}

TEST(a_file_gets_its_bytes_in_order_from_any_number_of_threads) {
    for (uint64_t seed = 0; seed < 18; seed++) {
        recut_error err;
        assert_int_equal(check_copy(seed, 1 + seed / 2, &err), RECUT_OK);
    }
}

static atomic_long writes_until_fault;

static int fail_one_write(os_call call) {
    return call == OS_WRITE && writes_until_fault-- == 0 ? ENOSPC : 0;
}

TEST(any_failed_write_is_an_error_and_leaves_no_file) {
    for (uint64_t seed = 0; seed < 2; seed++) {
        long turn = 0;
        for (bool failed = true; failed; turn++) {
            recut_error err;
            writes_until_fault = turn;
            os_fault_hook = fail_one_write;
            recut_status status = check_copy(seed, 4, &err);
            failed = writes_until_fault < 0;
            assert_int_equal(status, failed ? RECUT_IO : RECUT_OK);
            if (failed) {
                assert_mentions(err.text, "out: cannot write: No space left on device");
            }
        }
        assert_true(turn > ITEMS / 2);
    }
}

typedef struct {
    size_t made;
    uint64_t offset;
    sem_t second_began;
} overlapping;

static recut_status make_two(void *context, void *item, recut_error *err) {
    (void)item, (void)err;
    return ((overlapping *)context)->made++ < 2 ? RECUT_OK : RECUT_END;
}

static recut_status await_second(void *context, uint64_t offset, slice bytes, recut_error *err) {
    (void)bytes;
    overlapping *o = context;
    struct timespec until = {time(NULL) + 60, 0};
    int outcome = offset == 0 ? sem_timedwait(&o->second_began, &until) : sem_post(&o->second_began);
    return outcome == 0 ? RECUT_OK : FAIL(err, RECUT_IO, "the second write waited for the first");
}

static recut_status write_byte(void *context, void *item, recut_error *err) {
    overlapping *o = context;
    TRY(buffer_append(item, "x", 1, err));
    return write_after_turn((offset_writer){await_second, o}, o->offset++, (slice){NULL, 0}, item, err);
}

TEST(a_write_does_not_hold_up_the_next) {
    static const pipeline_stage stages[] = {{make_two, true}, {write_byte, true}};
    overlapping o = {0};
    assert_int_equal(sem_init(&o.second_began, 0, 0), 0);
    pipeline plan = {stages, COUNT_OF(stages), &o, 2, 2, sizeof(buffer), free_text, NULL};
    recut_error err;
    assert_int_equal(pipeline_run(&plan, &err), RECUT_OK);
    sem_destroy(&o.second_began);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_FOLDER(a_file_gets_its_bytes_in_order_from_any_number_of_threads),
        IN_A_FOLDER(any_failed_write_is_an_error_and_leaves_no_file),
        cmocka_unit_test(a_write_does_not_hold_up_the_next),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
