/* Planned splits, read one by one as a cluster's tasks would, against one sequential reading. */
#include "plan/planner.h"
#include "source/source.h"
#include "support/generate.h"
#include "support/sample.h"
#include "support/unit.h"

#include <inttypes.h>

static const char file_name[] = "sample";

/* A file, its options, and what has been read of it. It must not move. */
typedef struct {
    recut_options *options;
    read_config config;
    slice bytes;
    bool shows_places;
    buffer records, rejects, warnings;
    uint64_t task_bytes[PLAN_SCAN + 1];
    size_t rounds;
    recut_error err;
} trial;

static recut_status note_reject(void *context, const reject *bad, recut_error *err) {
    (void)err;
    ADD_FORMATTED((buffer *)context, "bad %" PRIu64 "+%zu line %" PRIu64 ": %s\n", bad->offset,
                  bad->bytes.length, bad->line, bad->reason);
    return RECUT_OK;
}

static void note_warning(void *context, const char *text) {
    ADD_FORMATTED((buffer *)context, "%s\n", text);
}

static void trial_open(trial *t, const char *options, bool rejects, slice bytes) {
    *t = (trial){.options = sample_options(&(sample){.options = options}), .bytes = bytes};
    recut_options_on_warning(t->options, note_warning, &t->warnings);
    must(read_config_open(t->options, (const char *[]){file_name}, 1, &t->config, &t->err));
    if (rejects) {
        read_config_set_aside(&t->config, (reject_handler){note_reject, &t->rejects});
    }
}

static void trial_close(trial *t) {
    read_config_close(&t->config);
    recut_options_free(t->options);
    buffer_free(&t->rejects);
    buffer_free(&t->records);
    buffer_free(&t->warnings);
}

static recut_status run_round(trial *t, plan_task *tasks, size_t count) {
    stream *bytes = NULL;
    plan_task_file opened = {0};
    TRY(source_open_bytes(t->options, file_name, t->bytes, &bytes, &t->err));
    TRY(plan_task_file_open(&t->config, file_name, bytes, &opened, &t->err));
    for (size_t i = count; i-- > 0;) {
        t->task_bytes[tasks[i].kind] += plan_task_cost(&tasks[i], t->bytes.length);
        must(plan_task_run(&tasks[i], &opened, &t->err));
    }
    cursor_close(opened.cursor);
    t->rounds++;
    return RECUT_OK;
}

static recut_status plan(trial *t, uint64_t split_size, slice index, cut_planner **p) {
    plan_request request = {file_name, t->bytes.length, 7, split_size, t->shows_places, index};
    must(cut_planner_open(&t->config, &request, p, &t->err));
    plan_task *tasks = NULL;
    for (size_t count = 0;;) {
        TRY(cut_planner_next_round(*p, &tasks, &count, &t->err));
        if (count == 0) {
            return RECUT_OK;
        }
        TRY(run_round(t, tasks, count));
    }
}

/* Notes each record. All must start in one block of SPLIT_SIZE bytes, the block *FREE_FROM or a later one. */
static recut_status read_records(trial *t, cursor *c, uint64_t split_size, uint64_t *free_from) {
    uint64_t block = UINT64_MAX;
    for (const batch *got = NULL;;) {
        TRY(cursor_next(c, &got, &t->err));
        line_finder lines = {0};
        for (size_t i = 0; i < got->count; i++) {
            uint64_t offset = got->start.offset + got->spans[i].begin;
            if (block == UINT64_MAX) {
                block = offset / split_size;
                assert_true(block >= *free_from);
                *free_from = block + 1;
            }
            assert_true(offset / split_size == block || split_size == UINT64_MAX);
            uint64_t line = t->shows_places ? batch_line_at(got, got->spans[i].begin, &lines) : 0;
            ADD_FORMATTED(&t->records, "%" PRIu64 "+%zu line %" PRIu64 " number %" PRIu64 "\n", offset,
                          batch_record(got, i).length, line, t->shows_places ? got->start.number + i : 0);
        }
    }
}

/* S is NULL for the whole file. */
static recut_status read_split(trial *t, const input_split *s, uint64_t split_size, uint64_t *free_from) {
    stream *bytes = NULL;
    cursor *c = NULL;
    TRY(source_open_bytes(t->options, file_name, t->bytes, &bytes, &t->err));
    TRY(cursor_open(&t->config, file_name, bytes, &c, &t->err));
    recut_status status = s != NULL ? input_split_enter(s, c, bytes, &t->err) : RECUT_OK;
    if (status == RECUT_OK && (status = read_records(t, c, split_size, free_from)) == RECUT_END) {
        status = s != NULL ? input_split_leave(s, c, &t->err) : RECUT_OK;
    }
    cursor_close(c);
    return status;
}

static recut_status read_whole(trial *t) {
    return read_split(t, NULL, UINT64_MAX, &(uint64_t){0});
}

static recut_status read_in_splits(trial *t, uint64_t split_size, slice index) {
    cut_planner *p = NULL;
    recut_status status = plan(t, split_size, index, &p);
    size_t count = cut_planner_split_count(p);
    uint64_t free_from = 0;
    for (size_t i = 0; status == RECUT_OK && i < count; i++) {
        input_split s = cut_planner_split(p, i);
        /* A plan may end early, at damage. */
        bool open_ended = i + 1 == count && cut_planner_met_damage(p);
        status =
            read_split(t, &s, open_ended ? UINT64_MAX : split_size, open_ended ? &(uint64_t){0} : &free_from);
    }
    cut_planner_close(p);
    return status;
}

/* Empty if the file is not clean. */
static buffer make_index(const char *options, slice bytes, uint64_t interval) {
    trial t;
    trial_open(&t, options, false, bytes);
    t.shows_places = true;
    cut_planner *p = NULL;
    buffer stored = {0};
    if (plan(&t, interval, (slice){0}, &p) == RECUT_OK && !cut_planner_met_damage(p)) {
        must(index_encode(cut_planner_index(p), &stored, &t.err));
    }
    cut_planner_close(p);
    trial_close(&t);
    return stored;
}

/* Leaves SPLIT open, for its costs. */
static void compare(const sample *s, bool places, uint64_t split_size, slice index, trial *split) {
    trial whole;
    trial_open(&whole, s->options, s->rejects, s->bytes);
    trial_open(split, s->options, s->rejects, s->bytes);
    whole.shows_places = split->shows_places = places;
    recut_status expected = read_whole(&whole);
    recut_status actual = read_in_splits(split, split_size, index);
    /* A refusal of the whole file comes from planning, before any record. */
    bool same_records =
        expected == RECUT_USAGE || strcmp(text_of(&whole.records), text_of(&split->records)) == 0;
    bool same_rejects =
        expected == RECUT_USAGE || strcmp(text_of(&whole.rejects), text_of(&split->rejects)) == 0;
    if (expected != actual || !same_records || !same_rejects ||
        (expected != RECUT_OK && whole.err.offset != split->err.offset)) {
        buffer described = {0};
        sample_describe(s, &described);
        fail_msg("%s in splits of %" PRIu64 ": status %d, not %d (%s); records %d, rejects %d",
                 text_of(&described), split_size, actual, expected, split->err.text, same_records,
                 same_rejects);
    }
    char *rest = (char *)whole.warnings.data;
    for (char *warning; expected == RECUT_OK && (warning = strsep(&rest, "\n")) != NULL;) {
        /* An index does not store these, and probes do not see every record. */
        bool needs_pass =
            strstr(warning, ", first at ") != NULL || strstr(warning, "the separator '") != NULL;
        if (!needs_pass || (index.length == 0 && split->task_bytes[PLAN_SCAN] > 0)) {
            assert_mentions(text_of(&split->warnings), warning);
        }
    }
    trial_close(&whole);
}

TEST(generated_files_of_every_framing_agree) {
    const file_kind *kinds[] = {&kind_lines,     &kind_delimited,   &kind_started, &kind_fastq,
                                &kind_fasta,     &kind_csv,         &kind_xml,     &kind_json,
                                &kind_json_path, &kind_fixed_length};
    rng d = {5};
    for (size_t i = 0; i < 200 * COUNT_OF(kinds); i++) {
        const file_kind *kind = kinds[i % COUNT_OF(kinds)];
        sample s = {.options = kind->dialects[rng_below(&d, list_length(kind->dialects))],
                    .rejects = rng_one_in(&d, 3)};
        recut_options *options = sample_options(&s);
        condition health = rng_one_in(&d, 2) ? WELL_FORMED : rng_one_in(&d, 3) ? ADVERSARIAL : DAMAGED;
        size_t length = rng_below(&d, rng_one_in(&d, 2) ? 100 : 3000);
        buffer bytes = generate(&d, kind, options, health, length);
        s.bytes = buffer_slice(&bytes);
        uint64_t split_size = 1 + length / 100 + rng_below(&d, length / 3);
        uint64_t interval = rng_one_in(&d, 2) ? split_size : 1 + length / 100 + rng_below(&d, split_size);
        buffer index = rng_one_in(&d, 3) ? make_index(s.options, s.bytes, interval) : (buffer){0};
        trial split;
        compare(&s, rng_one_in(&d, 2), split_size, buffer_slice(&index), &split);
        assert_null(strstr(text_of(&split.warnings), "index"));
        trial_close(&split);
        buffer_free(&index);
        buffer_free(&bytes);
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
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        buffer bytes = repeat("", rows[i][1], "");
        trial t;
        compare(&(sample){rows[i][0], buffer_slice(&bytes), false, false}, false, LARGE_SPLIT, (slice){0},
                &t);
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
    for (size_t i = 0; i < 2 * COUNT_OF(rows); i++) {
        const char *const *row = rows[i / 2];
        buffer bytes = repeat(row[1], row[2], row[3]);
        trial t;
        compare(&(sample){row[0], buffer_slice(&bytes), i % 2 == 1, false}, true, LARGE_SPLIT, (slice){0},
                &t);
        assert_in_range(t.task_bytes[PLAN_SCAN], LONG_FILE * 9 / 10, LONG_FILE * 11 / 10);
        assert_int_equal(t.rounds, 3); /* the head, the probes and the pass */
        trial_close(&t);
        buffer_free(&bytes);
    }
}

TEST(wrong_guesses_cost_a_bounded_number_of_passes) {
    /* Read from inside its quotes, this is as good a table as it is from outside. */
    buffer bytes = repeat("a,b\n", "\"\n\",\"\n\"\n", "");
    trial t;
    compare(&(sample){"csv", buffer_slice(&bytes), false, false}, true, 4099, (slice){0}, &t);
    assert_in_range(t.task_bytes[PLAN_SCAN], LONG_FILE * 9 / 10, 5 * LONG_FILE);
    trial_close(&t);
    buffer_free(&bytes);
}

TEST(an_index_saves_the_pass_until_the_file_changes) {
    buffer bytes = repeat("id,note\n", "1,\"two\nlines\"\n", "");
    sample s = {.options = "csv", .bytes = buffer_slice(&bytes)};
    buffer index = make_index(s.options, s.bytes, LARGE_SPLIT / 4);
    trial t;
    compare(&s, true, LARGE_SPLIT, buffer_slice(&index), &t);
    assert_int_equal(t.task_bytes[PLAN_SCAN] + t.task_bytes[PLAN_PROBE], 0);
    trial_close(&t);

    *(uint8_t *)memchr(bytes.data + LARGE_SPLIT / 4, '1', 100) = '2';
    compare(&s, true, LARGE_SPLIT, buffer_slice(&index), &t);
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
    input_split second = cut_planner_split(p, 1);
    const size_t places[] = {LARGE_SPLIT, LARGE_SPLIT * 3 / 2};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        bytes.data[places[i]] = '\n';
        assert_int_equal(read_split(&t, &second, LARGE_SPLIT, &(uint64_t){0}), RECUT_IO);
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
    assert_mentions(t.err.text, "raise --split-size");
    trial_close(&t);
    buffer_free(&bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(generated_files_of_every_framing_agree),
        cmocka_unit_test(provable_cuts_need_no_pass),
        cmocka_unit_test(other_framings_take_one_parallel_pass),
        cmocka_unit_test(wrong_guesses_cost_a_bounded_number_of_passes),
        cmocka_unit_test(an_index_saves_the_pass_until_the_file_changes),
        cmocka_unit_test(a_task_notices_a_change_at_its_cut_or_one_that_moves_its_end),
        cmocka_unit_test(too_many_splits_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
