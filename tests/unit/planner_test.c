/* The splits of plain files. */
#include "support/effort.h"
#include "support/footer.h"
#include "support/plan_trial.h"

TEST(generated_files_of_every_framing_agree) {
    const file_kind *kinds[] = {&kind_lines,     &kind_delimited,    &kind_started,     &kind_fastq,
                                &kind_fasta,     &kind_csv,          &kind_xml,         &kind_json,
                                &kind_json_path, &kind_json_members, &kind_fixed_length};
    rng d = {5};
    for (size_t i = 0; i < trials_for(200) * COUNT_OF(kinds); i++) {
        const file_kind *kind = kinds[i % COUNT_OF(kinds)];
        buffer text = {0};
        add_text(&text, kind->dialects[rng_below(&d, list_length(kind->dialects))]);
        add_footer_at_times(&d, &text);
        sample s = {.options = text_of(&text), .rejects = rng_one_in(&d, 3)};
        recut_options *options = sample_options(&s);
        condition health = rng_one_in(&d, 2) ? WELL_FORMED : rng_one_in(&d, 3) ? ADVERSARIAL : DAMAGED;
        size_t length = rng_below(&d, rng_one_in(&d, 2) ? 100 : 3000);
        buffer bytes = generate(&d, kind, options, health, length);
        s.bytes = buffer_slice(&bytes);
        uint64_t split_size = 1 + length / 100 + rng_below(&d, length / 3);
        uint64_t interval = rng_one_in(&d, 2) ? split_size : 1 + length / 100 + rng_below(&d, split_size);
        buffer index = rng_one_in(&d, 3) ? make_index(s.options, s.bytes, interval) : (buffer){0};
        trial split;
        compare(&s, rng_one_in(&d, 2) ? PLAN_FOR_PLACES : PLAN_FOR_OFFSETS, split_size, buffer_slice(&index),
                &split);
        assert_null(strstr(text_of(&split.warnings), "index"));
        trial_close(&split);
        buffer_free(&index);
        buffer_free(&bytes);
        buffer_free(&text);
        recut_options_free(options);
    }
}

enum { LONG_FILE = 1 << 21, LARGE_SPLIT = 1 << 17 };

static buffer repeat(const char *head, const char *record, const char *tail) {
    buffer bytes = {0};
    add_text(&bytes, head);
    add_repeated(&bytes, record, LONG_FILE / strlen(record));
    add_text(&bytes, tail);
    return bytes;
}

TEST(provable_cuts_need_no_pass) {
    static const char *const rows[][2] = {{"lines=1", "one line\r\n"},
                                          {"record-delimiter=|-|\\n", "a\nb|-|-|\n"},
                                          {"record-delimiter=\\n\\n", "one\ntwo\n\n\n"},
                                          {"start=^2024", "2024 oops\n  at main\n"},
                                          {"bytes=7", "1234\n67"},
                                          {"fasta", ">id\nACGT\nAC\n"},
                                          {"json", "{\n \"a\": [\n  {},\n  {}\n ]\n}\n"},
                                          {"lines=5", "a\nbc\r\nd\r"}};
    for (size_t i = 0; i < COUNT_OF(rows); i += test_stride()) {
        buffer bytes = repeat("", rows[i][1], "");
        trial t;
        compare(&(sample){rows[i][0], buffer_slice(&bytes), false, false}, PLAN_FOR_OFFSETS, LARGE_SPLIT,
                (slice){0}, &t);
        assert_int_equal(t.task_bytes[PLAN_SCAN], 0);
        assert_int_equal(t.task_bytes[PLAN_COUNT] > 0, t.config.framing.counts_lines);
        assert_true(t.config.framing.counts_lines || t.task_bytes[PLAN_PROBE] < LONG_FILE / 4);
        trial_close(&t);
        buffer_free(&bytes);
    }
}

TEST(other_framings_take_one_parallel_pass) {
    static const char *const rows[][4] = {
        {"csv", "id,note\n", "1,\"two\nlines\"\n", ""},
        {"json", "[", "{\n \"a\": [\n  {\"b\": 1},\n  {\"b\": 2},\n  {\"b\": 3}\n ]\n},\n", "{}]"},
        {"path=/rows", "{\"rows\":[", "{\"a\":[{},{}]},", "{}]}"},
        {"xml=row", "<rows>", "<row a='>'><!-- c --></row>\n", "</rows>"},
        {"fastq", "", "@id\nACGT\n+\n@III\n", ""}};
    for (size_t i = 0; i < 2 * COUNT_OF(rows); i += test_stride()) {
        const char *const *row = rows[i / 2];
        buffer bytes = repeat(row[1], row[2], row[3]);
        trial t;
        compare(&(sample){row[0], buffer_slice(&bytes), i % 2 == 1, false}, PLAN_FOR_PLACES, LARGE_SPLIT,
                (slice){0}, &t);
        assert_in_range(t.task_bytes[PLAN_SCAN], LONG_FILE * 9 / 10, LONG_FILE * 11 / 10);
        assert_int_equal(t.rounds, 3); /* the head, the probes and the pass */
        trial_close(&t);
        buffer_free(&bytes);
    }
}

/* A footer may be malformed, and a proof holds only in valid JSON. */
TEST(json_values_with_a_footer_take_a_pass) {
    buffer bytes = repeat("", "{\"a\": 1}\n", "}\n \"");
    trial t;
    compare(&(sample){"json footer=1", buffer_slice(&bytes), false, false}, PLAN_FOR_OFFSETS, LARGE_SPLIT,
            (slice){0}, &t);
    assert_true(t.task_bytes[PLAN_SCAN] > LONG_FILE * 9 / 10);
    trial_close(&t);
    buffer_free(&bytes);
}

TEST(wrong_guesses_cost_a_bounded_number_of_passes) {
    /* Read from inside its quotes, this is as good a table as it is from outside. */
    buffer bytes = repeat("a,b\n", "\"\n\",\"\n\"\n", "");
    trial t;
    compare(&(sample){"csv", buffer_slice(&bytes), false, false}, PLAN_FOR_PLACES, 4099, (slice){0}, &t);
    assert_in_range(t.task_bytes[PLAN_SCAN], LONG_FILE * 9 / 10, 5 * LONG_FILE);
    trial_close(&t);
    buffer_free(&bytes);
}

TEST(an_index_saves_the_pass_until_the_file_changes) {
    buffer bytes = repeat("id,note\n", "1,\"two\nlines\"\n", "");
    sample s = {.options = "csv", .bytes = buffer_slice(&bytes)};
    buffer index = make_index(s.options, s.bytes, LARGE_SPLIT / 4);
    trial t;
    compare(&s, PLAN_FOR_PLACES, LARGE_SPLIT, buffer_slice(&index), &t);
    assert_int_equal(t.task_bytes[PLAN_SCAN] + t.task_bytes[PLAN_PROBE], 0);
    trial_close(&t);

    *(uint8_t *)memchr(bytes.data + LARGE_SPLIT, '1', 100) = '2';
    compare(&s, PLAN_FOR_PLACES, LARGE_SPLIT, buffer_slice(&index), &t);
    assert_mentions(text_of(&t.warnings), "the index is out of date");
    assert_true(t.task_bytes[PLAN_SCAN] > LONG_FILE * 9 / 10);
    trial_close(&t);
    buffer_free(&index);
    buffer_free(&bytes);
}

TEST(a_task_notices_a_change_at_its_cut_or_one_that_moves_its_end) {
    buffer bytes = repeat("", "a\nb\n", "");
    trial t;
    trial_open(&t, "lines=2", false, buffer_slice(&bytes));
    cut_planner *p = NULL;
    must(plan(&t, LARGE_SPLIT, (slice){0}, &p));
    input_split second = cut_planner_split(p, 1, &(slice){0});
    const size_t places[] = {LARGE_SPLIT, LARGE_SPLIT * 3 / 2};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        bytes.data[places[i]] = '\n';
        assert_int_equal(read_split(&t, &second, (slice){0}, LARGE_SPLIT, &(uint64_t){0}), RECUT_IO);
        assert_mentions(t.err.text, "has changed since");
        assert_int_equal(t.records.length > 0, i == 1);
        bytes.data[places[i]] = 'a';
    }
    cut_planner_close(p);
    trial_close(&t);
    buffer_free(&bytes);
}

TEST(too_many_splits_are_refused) {
    buffer bytes = repeat("", "a\n", "");
    trial t;
    trial_open(&t, "lines=1", false, buffer_slice(&bytes));
    assert_int_equal(read_in_splits(&t, 1, (slice){0}), RECUT_LIMIT);
    assert_mentions(t.err.text, "raise " OPTION("split-size"));
    trial_close(&t);
    buffer_free(&bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(generated_files_of_every_framing_agree),
        cmocka_unit_test(provable_cuts_need_no_pass),
        cmocka_unit_test(other_framings_take_one_parallel_pass),
        cmocka_unit_test(json_values_with_a_footer_take_a_pass),
        cmocka_unit_test(wrong_guesses_cost_a_bounded_number_of_passes),
        cmocka_unit_test(an_index_saves_the_pass_until_the_file_changes),
        cmocka_unit_test(a_task_notices_a_change_at_its_cut_or_one_that_moves_its_end),
        cmocka_unit_test(too_many_splits_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
