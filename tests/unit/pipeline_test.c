/* The ordered worker pool. Its stages share plain variables on purpose: under ThreadSanitizer, any lapse in
 * the pool's ordering is a reported race. */
#include "base/os.h"
#include "base/pipeline.h"
#include "support/rng.h"
#include "support/unit.h"

#include <errno.h>
#include <sched.h>
#include <semaphore.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { STAGES = 5, MOST_ITEMS = 60, NEVER = MOST_ITEMS + 1 };

typedef struct {
    size_t number, stage;
    void *owned;
} item;

typedef struct {
    size_t item, stage;
    recut_status status;
} stop;

typedef struct {
    size_t count, threads, window;
    bool ordered[STAGES];
    stop stops[2];

    size_t turn[STAGES];       /* of the ordered stages */
    size_t passed[MOST_ITEMS]; /* stages, by each item */
    atomic_size_t running, slots, freed;
    atomic_bool broke_a_rule;
} trial;

static recut_status pass(trial *t, item *it, recut_error *err) {
    size_t stage = it->stage++;
    bool in_turn = !t->ordered[stage] || t->turn[stage]++ == it->number;
    if (++t->running > t->threads || !in_turn || t->passed[it->number]++ != stage) {
        t->broke_a_rule = true;
    }
    if ((it->number * 7 + stage) % 5 == 0) {
        sched_yield();
    }
    t->running--;
    for (const stop *s = t->stops; s < t->stops + COUNT_OF(t->stops); s++) {
        if (s->item == it->number && s->stage == stage) {
            return FAIL(err, s->status, "item %zu", it->number);
        }
    }
    return RECUT_OK;
}

static recut_status make(void *context, void *memory, recut_error *err) {
    trial *t = context;
    item *it = memory;
    if (it->owned == NULL) {
        it->owned = malloc(1);
        t->slots++;
    }
    it->number = t->turn[0];
    it->stage = 0;
    return it->number < t->count ? pass(t, it, err) : RECUT_END;
}

static recut_status advance(void *context, void *memory, recut_error *err) {
    return pass(context, memory, err);
}

static void free_item(void *context, void *memory) {
    ((trial *)context)->freed++;
    free(((item *)memory)->owned);
}

static void random_trial(rng *d, trial *t) {
    *t = (trial){.stops = {{.item = NEVER}, {.item = NEVER}}};
    t->count = rng_below(d, MOST_ITEMS);
    t->threads = 1 + rng_below(d, 4);
    t->window = 1 + rng_below(d, 8);
    for (size_t i = 0; i < STAGES; i++) {
        t->ordered[i] = i == 0 || rng_one_in(d, 2);
    }
}

static recut_status run_trial(trial *t, recut_error *err) {
    pipeline_stage stages[STAGES];
    for (size_t i = 0; i < STAGES; i++) {
        stages[i] = (pipeline_stage){i == 0 ? make : advance, t->ordered[i]};
    }
    pipeline plan = {stages, STAGES, t, t->threads, t->window, sizeof(item), free_item, NULL};
    recut_status status = pipeline_run(&plan, err);
    assert_false(t->broke_a_rule);
    assert_true(t->slots <= t->window);
    assert_int_equal(t->freed, t->slots);
    return status;
}

static void assert_finished(const trial *t, size_t count) {
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(t->passed[i], STAGES);
    }
}

TEST(every_item_passes_every_stage_in_order) {
    rng d = {1};
    for (size_t round = 0; round < 150; round++) {
        trial t;
        random_trial(&d, &t);
        recut_error err;
        assert_int_equal(run_trial(&t, &err), RECUT_OK);
        assert_finished(&t, t.count);
    }
}

TEST(the_earliest_item_that_stops_decides) {
    rng d = {2};
    for (size_t round = 0; round < 300; round++) {
        trial t;
        random_trial(&d, &t);
        t.count = MOST_ITEMS;
        stop first = {.item = rng_below(&d, 20), .status = round % 2 == 0 ? RECUT_IO : RECUT_END};
        first.stage = rng_below(&d, STAGES);
        t.stops[0] = first;
        t.stops[1] = (stop){first.item + 1 + round % 3, rng_below(&d, STAGES), RECUT_TASK};
        recut_error err;
        assert_int_equal(run_trial(&t, &err), first.status == RECUT_END ? RECUT_OK : RECUT_IO);
        assert_true(first.status == RECUT_END || strtoul(err.text + strlen("item "), NULL, 10) == first.item);
        assert_finished(&t, first.item);
        assert_int_equal(t.passed[first.item], first.stage + 1);
        for (size_t stage = first.stage; stage < STAGES; stage++) {
            assert_true(!t.ordered[stage] || t.passed[first.item + 1] <= stage);
        }
    }
}

static os_call doomed_call;
static atomic_int calls_left;

static int fail_later_calls(os_call call) {
    return call == doomed_call && calls_left-- <= 0 ? EAGAIN : 0;
}

static recut_status run_faulted(trial *t, os_call call, int allowed) {
    doomed_call = call;
    calls_left = allowed;
    os_fault_hook = fail_later_calls;
    recut_error err;
    recut_status status = run_trial(t, &err);
    os_fault_hook = NULL;
    return status;
}

TEST(a_thread_that_cannot_start_is_done_without) {
    rng d = {3};
    for (int round = 0; round < 30; round++) {
        trial t;
        random_trial(&d, &t);
        assert_int_equal(run_faulted(&t, OS_THREAD, round % 3), RECUT_OK);
        assert_finished(&t, t.count);
    }
}

TEST(a_failed_allocation_is_reported) {
    rng d = {4};
    for (int round = 0; round < 60; round++) {
        trial t;
        random_trial(&d, &t);
        recut_status status = run_faulted(&t, OS_ALLOCATE, round % 4);
        assert_int_equal(status, calls_left < 0 ? RECUT_NO_MEMORY : RECUT_OK);
        assert_finished(&t, t.turn[0]);
    }
}

typedef struct {
    cancel_token stopping;
    sem_t waiting;
    size_t made;
} stalled_input;

static bool wait_for(sem_t *s) {
    struct timespec deadline = {.tv_sec = time(NULL) + 60};
    return sem_timedwait(s, &deadline) == 0;
}

/* Like a read from a pipe that stays open after one item. */
static recut_status make_one_then_wait(void *context, void *memory, recut_error *err) {
    (void)memory;
    stalled_input *input = context;
    if (input->made++ == 0) {
        return RECUT_OK;
    }
    sem_post(&input->waiting);
    while (!is_cancelled(&input->stopping)) {
        usleep(1000);
    }
    return FAIL_CANCELLED(err);
}

static recut_status end_while_the_other_waits(void *context, void *memory, recut_error *err) {
    (void)memory;
    return wait_for(&((stalled_input *)context)->waiting) ? RECUT_END
                                                          : FAIL(err, RECUT_TASK, "no second thread");
}

TEST(an_early_end_releases_a_stage_that_waits) {
    const pipeline_stage stages[] = {{make_one_then_wait, true}, {end_while_the_other_waits, true}};
    stalled_input input = {0};
    sem_init(&input.waiting, 0, 0);
    pipeline plan = {stages, COUNT_OF(stages), &input, 2, 4, 1, NULL, &input.stopping};
    recut_error err;
    assert_int_equal(pipeline_run(&plan, &err), RECUT_OK);
    assert_int_equal(input.made, 2);
}

enum { MEETING = 4 };

/* No task ends until all have begun. */
static recut_status meet(void *context, size_t index, recut_error *err) {
    sem_t *arrived = context;
    for (size_t i = 0; i < MEETING; i++) {
        sem_post(&arrived[index]);
    }
    for (size_t i = 0; i < MEETING; i++) {
        if (!wait_for(&arrived[i])) {
            return FAIL(err, RECUT_TASK, "task %zu never began", i);
        }
    }
    return RECUT_OK;
}

TEST(every_thread_is_put_to_work) {
    sem_t arrived[MEETING];
    for (size_t i = 0; i < MEETING; i++) {
        sem_init(&arrived[i], 0, 0);
    }
    recut_error err;
    assert_int_equal(parallel_each(MEETING, MEETING, meet, arrived, &err), RECUT_OK);
}

static recut_status fail_from_forty(void *context, size_t index, recut_error *err) {
    ((size_t *)context)[index]++;
    return index < 40 ? RECUT_OK : FAIL(err, RECUT_TASK, "task %zu", index);
}

TEST(each_task_runs_once_until_one_fails) {
    for (size_t count = 0; count <= MOST_ITEMS; count += 20) {
        for (size_t threads = 1; threads <= 3; threads++) {
            size_t runs[MOST_ITEMS] = {0};
            recut_error err = {0};
            assert_int_equal(parallel_each(threads, count, fail_from_forty, runs, &err),
                             count > 40 ? RECUT_TASK : RECUT_OK);
            assert_string_equal(err.text, count > 40 ? "task 40" : "");
            for (size_t i = 0; i < MOST_ITEMS; i++) {
                assert_in_range(runs[i], i < min_size(count, 41), i < min_size(count, 40 + threads));
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_item_passes_every_stage_in_order),
        cmocka_unit_test(the_earliest_item_that_stops_decides),
        cmocka_unit_test(a_thread_that_cannot_start_is_done_without),
        cmocka_unit_test(a_failed_allocation_is_reported),
        cmocka_unit_test(an_early_end_releases_a_stage_that_waits),
        cmocka_unit_test(every_thread_is_put_to_work),
        cmocka_unit_test(each_task_runs_once_until_one_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
