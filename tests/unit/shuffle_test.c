/* The shuffle against a plain stable sort, on seeded pairs of many shapes. */
#include "base/os.h"
#include "base/pipeline.h"
#include "shuffle/block_source.h"
#include "shuffle/map_output_kernel.h"
#include "support/effort.h"
#include "support/kernels.h"
#include "support/rng.h"
#include "support/unit.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

typedef enum {
    KEYS_RANDOM,
    KEYS_OF_EXTREMES, /* 0x00 and 0xff, so that many are prefixes of one another */
    KEYS_SORTED,
    KEYS_REVERSED,
    KEYS_EQUAL,
    KEYS_HOT,
    KEYS_SHARING_PREFIXES,
    KEYS_NESTED, /* a, aa, aaa */
    KEYS_SOME_LONG,
    KEY_SHAPES
} key_shape;

typedef struct {
    size_t partition, index;
    buffer bytes;
    size_t key_length;
} model_pair;

typedef struct {
    shuffle_plan plan;
    model_pair *pairs; /* in input order, until the model sorts them */
    size_t count;
    size_t places;
    bool is_given_text; /* and has no reader */
    shuffle *shuffle;
    buffer *outputs; /* by partition */
    shuffle_counts *counts;
} trial;

static recut_error ignored;

static void append(buffer *b, const void *bytes, size_t length) {
    if (buffer_append(b, bytes, length, &ignored) != RECUT_OK) {
        abort();
    }
}

static void append_drawn(buffer *b, rng *d, const char *alphabet, size_t letters, size_t length) {
    if (buffer_reserve(b, length, &ignored) != RECUT_OK) {
        abort();
    }
    uint8_t *drawn = memset(b->data + b->length, alphabet[0], length);
    for (size_t i = 0; letters > 1 && i < length; i++) {
        drawn[i] = (uint8_t)alphabet[rng_below(d, letters)];
    }
    b->length += length;
}

static void make_key(key_shape shape, rng *d, size_t index, buffer *key) {
    char number[24];
    uint64_t word = rng_word(d);
    switch (shape) {
    case KEYS_RANDOM:
        append(key, &word, rng_below(d, sizeof word + 1));
        break;
    case KEYS_OF_EXTREMES:
        append_drawn(key, d, "\0\0\0\xff", 4, rng_below(d, 20));
        break;
    case KEYS_SORTED:
    case KEYS_REVERSED:
        snprintf(number, sizeof number, "%012zu", (shape == KEYS_SORTED ? index : 1000000 - index) / 2);
        append(key, number, strlen(number));
        break;
    case KEYS_EQUAL:
        append(key, "the one and only key", 20);
        break;
    case KEYS_HOT:
        append_drawn(key, d, "m", 1, 9);
        append_drawn(key, d, "amz", 3, rng_one_in(d, 4) ? 6 : 1);
        break;
    case KEYS_SHARING_PREFIXES:
        append_drawn(key, d, rng_one_in(d, 20) ? "a" : "b", 1, rng_one_in(d, 50) ? rng_below(d, 100) : 100);
        append_drawn(key, d, "xy", 2, 2);
        append_drawn(key, d, "-", 1, 150);
        append_drawn(key, d, "0123456789", 10, 3);
        break;
    case KEYS_NESTED:
        append_drawn(key, d, "a", 1, rng_below(d, 300));
        break;
    default:
        append_drawn(key, d, "k", 1, rng_one_in(d, 1000) ? rng_below(d, 150000) : 2);
        append_drawn(key, d, "abc", 3, 5);
    }
}

static trial make_trial(shuffle_plan plan, key_shape shape, size_t count, rng *d) {
    plan.tmp = P_tmpdir;
    trial t = {.plan = plan, .pairs = calloc(count + 1, sizeof(model_pair)), .count = count};
    t.places = 1 + rng_below(d, 40);
    t.is_given_text = plan.output != SHUFFLE_PAIRS && t.places % 2 == 0;
    t.outputs = calloc(plan.partitions, sizeof(buffer));
    t.counts = calloc(plan.partitions, sizeof(shuffle_counts));
    for (size_t i = 0; i < count; i++) {
        model_pair *p = &t.pairs[i];
        append(&p->bytes, "", 0);
        make_key(shape, d, i, &p->bytes);
        p->key_length = p->bytes.length;
        p->partition = shuffle_partition_of(buffer_slice(&p->bytes), plan.partitions);
        p->index = i;
        append(&p->bytes, &i, rng_one_in(d, 10) ? 0 : 3);
        append_drawn(&p->bytes, d, "v", 1, rng_one_in(d, 2000) ? 5000 : 0);
    }
    return t;
}

static void free_trial(trial *t) {
    for (size_t i = 0; i < t->count; i++) {
        buffer_free(&t->pairs[i].bytes);
    }
    for (size_t i = 0; i < t->plan.partitions; i++) {
        buffer_free(&t->outputs[i]);
    }
    free(t->pairs);
    free(t->outputs);
    free(t->counts);
}

static slice key_of(const model_pair *p) {
    return (slice){p->bytes.data, p->key_length};
}

static slice value_of(const model_pair *p) {
    return (slice){p->bytes.data + p->key_length, p->bytes.length - p->key_length};
}

/* Places are taken out of order: 41 is a prime above their number. */
static recut_status write_place(void *context, size_t turn, recut_error *err) {
    const trial *t = context;
    size_t place = turn * 41 * 41 % t->places;
    shuffle_writer writer = {0};
    shuffle_begin(t->shuffle, (shuffle_place){place / 4, (uint64_t)(place % 4) << 62}, &writer);
    recut_status status = RECUT_OK;
    for (size_t i = t->count * place / t->places;
         status == RECUT_OK && i < t->count * (place + 1) / t->places; i++) {
        status =
            shuffle_add(&writer, t->pairs[i].partition, key_of(&t->pairs[i]), value_of(&t->pairs[i]), err);
    }
    status = status == RECUT_OK ? shuffle_flush(&writer, err) : status;
    shuffle_writer_free(&writer);
    return status;
}

/* Only two values are taken of a key whose length is odd. */
static size_t values_wanted(slice key) {
    return key.length % 2 == 1 ? 2 : SIZE_MAX;
}

static recut_status read_key(shuffle_reader *reader, buffer *out, recut_error *err) {
    slice key;
    slice value;
    TRY(shuffle_next_key(reader, &key, err));
    TRY(buffer_append(out, "|", 1, err));
    for (size_t i = 0; i < values_wanted(key); i++) {
        recut_status status = shuffle_next_value(reader, &value, err);
        if (status != RECUT_OK) {
            return status == RECUT_END ? RECUT_OK : status;
        }
        TRY(buffer_append(out, key.data, key.length, err));
        TRY(buffer_append(out, value.data, value.length, err));
    }
    return RECUT_OK;
}

static recut_status read_text(shuffle_reader *reader, buffer *out, recut_error *err) {
    slice text;
    TRY(shuffle_next_text(reader, &text, err));
    return buffer_append(out, text.data, text.length, err);
}

static recut_status take_text(void *out, buffer *text, recut_error *err) {
    return buffer_append(out, text->data, text->length, err);
}

static recut_status read_partition(void *context, size_t partition, recut_error *err) {
    const trial *t = context;
    t->outputs[partition].length = 0;
    if (t->is_given_text) {
        t->counts[partition] = (shuffle_counts){0};
        return shuffle_give_text(t->shuffle, partition, (text_taker){take_text, &t->outputs[partition]},
                                 &t->counts[partition], err);
    }
    shuffle_reader *reader;
    TRY(shuffle_reader_open(t->shuffle, partition, &reader, err));
    recut_status status;
    do {
        status =
            (t->plan.output == SHUFFLE_PAIRS ? read_key : read_text)(reader, &t->outputs[partition], err);
    } while (status == RECUT_OK);
    t->counts[partition] = shuffle_reader_counts(reader);
    shuffle_reader_close(reader);
    return status == RECUT_END ? RECUT_OK : status;
}

static recut_status fill_and_finish(trial *t, recut_error *err) {
    TRY(shuffle_open(&t->plan, &t->shuffle, err));
    TRY(parallel_each(t->plan.threads, t->places, write_place, t, err));
    return shuffle_finish(t->shuffle, err);
}

static recut_status run_trial(trial *t, shuffle_totals *totals, recut_error *err) {
    recut_status status = fill_and_finish(t, err);
    if (status == RECUT_OK) {
        status = parallel_each(t->plan.readers, t->plan.partitions, read_partition, t, err);
        *totals = shuffle_totals_of(t->shuffle);
    }
    shuffle_close(t->shuffle);
    return status;
}

static int model_compare(const void *left, const void *right) {
    const model_pair *a = left;
    const model_pair *b = right;
    if (a->partition != b->partition) {
        return a->partition < b->partition ? -1 : 1;
    }
    int order = memcmp(a->bytes.data, b->bytes.data, min_size(a->key_length, b->key_length));
    if (order == 0 && a->key_length != b->key_length) {
        order = a->key_length < b->key_length ? -1 : 1;
    }
    return order != 0 ? order : (a->index > b->index) - (a->index < b->index);
}

static void expect_pair(const shuffle_plan *plan, const model_pair *p, size_t rank, buffer *expected) {
    bool as_pairs = plan->output == SHUFFLE_PAIRS;
    append(expected, "|", as_pairs && rank == 0);
    if (!as_pairs || rank < values_wanted(key_of(p))) {
        slice bytes = plan->output == SHUFFLE_VALUES ? value_of(p) : buffer_slice(&p->bytes);
        append(expected, bytes.data, bytes.length);
    }
}

static void check_outputs(const trial *t) {
    model_pair *sorted = malloc((t->count + 1) * sizeof *sorted);
    memcpy(sorted, t->pairs, t->count * sizeof *sorted);
    qsort(sorted, t->count, sizeof *sorted, model_compare);
    buffer expected = {0};
    for (size_t partition = 0, i = 0; partition < t->plan.partitions; partition++) {
        shuffle_counts counts = {0, 0};
        expected.length = 0;
        for (size_t rank = 0; i < t->count && sorted[i].partition == partition; i++, counts.pairs++) {
            rank = counts.pairs > 0 && slice_equal(key_of(&sorted[i - 1]), key_of(&sorted[i])) ? rank + 1 : 0;
            counts.keys += rank == 0;
            expect_pair(&t->plan, &sorted[i], rank, &expected);
        }
        assert_true(slice_equal(buffer_slice(&t->outputs[partition]), buffer_slice(&expected)));
        assert_int_equal(t->counts[partition].pairs, counts.pairs);
        assert_int_equal(t->counts[partition].keys, counts.keys);
    }
    buffer_free(&expected);
    free(sorted);
}

static shuffle_totals check_trial(shuffle_plan plan, key_shape shape, size_t count, rng *d) {
    trial t = make_trial(plan, shape, count, d);
    shuffle_totals totals = {0};
    recut_error err;
    assert_int_equal(run_trial(&t, &totals, &err), RECUT_OK);
    assert_int_equal(totals.pairs, count);
    check_outputs(&t);
    free_trial(&t);
    return totals;
}

TEST(any_plan_gives_a_stable_sort) {
    static const uint64_t memories[] = {1, 200 * KIB, 600 * KIB, 2 * MIB, GIB};
    static const size_t partitions[] = {1, 1, 2, 7, 200};
    static const size_t counts[] = {0, 1, 40, 3000, 3000, 12000};
    for (uint64_t seed = 0; seed < trials_for(12) * KEY_SHAPES; seed++) {
        rng d = {seed};
        shuffle_plan plan = {.memory = RNG_PICK(&d, memories)};
        plan.output = (shuffle_output)rng_below(&d, 3);
        plan.partitions = RNG_PICK(&d, partitions);
        plan.threads = 1 + rng_below(&d, 4);
        plan.readers = 1 + rng_below(&d, 2);
        check_trial(plan, (key_shape)(seed % KEY_SHAPES), RNG_PICK(&d, counts), &d);
    }
}

TEST(large_buckets_are_sorted_in_memory) {
    for (key_shape shape = 0; shape <= KEYS_HOT; shape++) {
        rng d = {shape};
        shuffle_plan plan = {.partitions = 1, .threads = 3, .memory = GIB};
        assert_int_equal(check_trial(plan, shape, 50000, &d).spilled_pairs, 0);
    }
}

/* 0 if the first partition is not merged by ranges. */
static size_t count_ranges(const shuffle *s) {
    block_source source = block_source_of(s, 0);
    merge_range range = {0};
    size_t count = 0;
    if (source.works_ahead && source.whole.runs != NULL &&
        key_ranges_plan(&source.ranges, &s->runs, &source.whole, source.threads)) {
        assert_int_equal(key_ranges_open(&source.ranges, &s->runs, &ignored), RECUT_OK);
        while (key_ranges_next(&source.ranges, &range, &ignored) == RECUT_OK) {
            count++;
        }
    }
    merge_range_free(&range);
    block_source_free(&source);
    return count;
}

/* Keys that share over 128 bytes get no entries in these indexes, so their ranges outgrow a block. */
TEST(ranges_of_keys_are_merged_apart) {
    for (uint64_t seed = 0; seed < 3 * KEYS_SOME_LONG; seed += test_stride()) {
        rng d = {seed};
        key_shape shape = (key_shape)(seed / 3);
        shuffle_plan plan = {.output = (shuffle_output)(seed % 3), .threads = 8, .memory = 600 * KIB};
        plan.partitions = 1 + rng_below(&d, 2) * (shape != KEYS_EQUAL);
        bool has_short_keys = shape <= KEYS_HOT;
        trial t = make_trial(plan, shape, has_short_keys ? 50000 : 5000, &d);
        for (model_pair *p = t.pairs; p < t.pairs + t.count; p++) {
            /* Long values would leave no memory for a second range. */
            p->bytes.length = min_size(p->bytes.length, p->key_length + 3);
        }
        recut_error err;
        assert_int_equal(fill_and_finish(&t, &err), RECUT_OK);
        assert_true(count_ranges(t.shuffle) >= (has_short_keys ? 10 : 1));
        assert_int_equal(parallel_each(1, plan.partitions, read_partition, &t, &err), RECUT_OK);
        check_outputs(&t);
        shuffle_close(t.shuffle);
        free_trial(&t);
    }
}

TEST(many_threads_spill_to_many_files_and_merge_them) {
    rng d = {6};
    shuffle_plan plan = {.partitions = 1, .threads = 16, .memory = 12 * MIB};
    trial t = make_trial(plan, KEYS_SHARING_PREFIXES, 60000, &d);
    recut_error err;
    assert_int_equal(fill_and_finish(&t, &err), RECUT_OK);
    assert_true(t.shuffle->runs.pairs.file.files[9].is_open);
    assert_true(count_ranges(t.shuffle) >= 10);
    assert_int_equal(read_partition(&t, 0, &err), RECUT_OK);
    check_outputs(&t);
    shuffle_close(t.shuffle);
    free_trial(&t);
}

TEST(a_tiny_memory_merges_in_several_passes) {
    rng d = {1};
    shuffle_plan plan = {.partitions = 3, .threads = 2, .memory = 1};
    assert_true(check_trial(plan, KEYS_SHARING_PREFIXES, 10000, &d).spilled_pairs >= 3 * 10000);
}

TEST(there_may_be_a_hundred_thousand_partitions) {
    rng d = {2};
    check_trial((shuffle_plan){.partitions = 100000, .threads = 2, .memory = GIB}, KEYS_RANDOM, 20000, &d);
}

TEST(a_reader_may_be_closed_early_or_cancelled) {
    for (uint64_t memory = MIB; memory <= GIB; memory *= 1024) {
        rng d = {3};
        cancel_token stop = {0};
        progress done = {.records = 0};
        shuffle_plan plan = {
            .partitions = 1, .threads = 2, .memory = memory, .cancel = &stop, .progress = &done};
        trial t = make_trial(plan, KEYS_SHARING_PREFIXES, 10000, &d);
        recut_error err;
        assert_int_equal(fill_and_finish(&t, &err), RECUT_OK);
        assert_string_equal(done.phase, memory == GIB ? "sorting" : "merging");
        assert_int_equal(read_partition(&t, 0, &err), RECUT_OK);
        assert_int_equal(done.done, done.total);
        shuffle_reader *reader;
        assert_int_equal(shuffle_reader_open(t.shuffle, 0, &reader, &err), RECUT_OK);
        assert_int_equal(read_text(reader, &t.outputs[0], &err), RECUT_OK);
        shuffle_reader_close(reader);
        stop.cancelled = true;
        assert_int_equal(read_partition(&t, 0, &err), RECUT_CANCELLED);
        assert_int_equal(write_place(&t, 0, &err), RECUT_CANCELLED);
        shuffle_close(t.shuffle);
        free_trial(&t);
    }
}

static os_call failing_call;
static atomic_long calls_until_fault;

static int fail_once(os_call call) {
    return call == failing_call && calls_until_fault-- == 0 ? ENOSPC : 0;
}

static void check_failure(const recut_error *err) {
    assert_int_equal(err->code, failing_call == OS_ALLOCATE ? RECUT_NO_MEMORY : RECUT_IO);
    if (err->code == RECUT_IO) {
        assert_mentions(err->text, "a temporary file in " P_tmpdir ": No space left on device");
        assert_mentions(err->text, OPTION_AS("tmp", "DIR"));
    }
}

TEST(any_failed_call_gives_an_error_or_the_right_output) {
    static const os_call calls[] = {OS_ALLOCATE, OS_OPEN, OS_READ, OS_WRITE, OS_THREAD};
    rng d = {4};
    trial t =
        make_trial((shuffle_plan){.partitions = 1, .threads = 2, .memory = 512 * KIB}, KEYS_NESTED, 2500, &d);
    t.places = 2;
    assert_int_equal(fill_and_finish(&t, &ignored), RECUT_OK);
    assert_true(count_ranges(t.shuffle) > 2);
    shuffle_close(t.shuffle);
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        failing_call = calls[i];
        long turn = 0;
        do {
            shuffle_totals totals;
            recut_error err;
            t.is_given_text = turn % 2 == 0;
            calls_until_fault = turn++;
            os_fault_hook = fail_once;
            recut_status status = run_trial(&t, &totals, &err);
            os_fault_hook = NULL;
            if (status == RECUT_OK) {
                check_outputs(&t);
            } else {
                check_failure(&err);
            }
        } while (calls_until_fault < 0);
        assert_true(turn > 1);
    }
    free_trial(&t);
}

/* The vector kernel sees 64 bytes at a time, so tabs and line ends fall at every place in a block. */
TEST(a_line_has_its_key_before_the_first_tab) {
    rng d = {5};
    buffer text = {0};
    line_shape expected[500];
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        size_t start = text.length;
        append_drawn(&text, &d, "a\r\0", 3, rng_below(&d, rng_one_in(&d, 2) ? 4 : 200));
        expected[i].key_length = text.length - start;
        if (rng_one_in(&d, 2)) {
            append(&text, "\t", 1);
            append_drawn(&text, &d, "a\t", 2, rng_below(&d, rng_one_in(&d, 2) ? 4 : 200));
        }
        append(&text, "\n", 1);
        expected[i].length = text.length - start;
    }
    memset(text.data + text.length, '\n', BUFFER_PADDING);
    for (size_t k = 0; k < kernels_under_test()->count; k++) {
        measure_lines_kernel *measure = measure_lines[kernels_under_test()->each[k]];
        line_shape found[COUNT_OF(expected) + 1];
        assert_int_equal(measure(buffer_slice(&text), found, 7), 7);
        assert_int_equal(measure(buffer_slice(&text), found, COUNT_OF(found)), COUNT_OF(expected));
        assert_memory_equal(found, expected, sizeof expected);
    }
    buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_plan_gives_a_stable_sort),
        cmocka_unit_test(large_buckets_are_sorted_in_memory),
        cmocka_unit_test(ranges_of_keys_are_merged_apart),
        cmocka_unit_test(many_threads_spill_to_many_files_and_merge_them),
        cmocka_unit_test(a_tiny_memory_merges_in_several_passes),
        cmocka_unit_test(there_may_be_a_hundred_thousand_partitions),
        cmocka_unit_test(a_reader_may_be_closed_early_or_cancelled),
        cmocka_unit_test(any_failed_call_gives_an_error_or_the_right_output),
        cmocka_unit_test(a_line_has_its_key_before_the_first_tab),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
