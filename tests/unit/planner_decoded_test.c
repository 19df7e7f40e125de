/* The splits of compressed and transcoded files. */
#include "support/effort.h"
#include "support/footer.h"
#include "support/plan_trial.h"
#include "support/small_chunks.h"

static const file_kind *const kinds[] = {&kind_lines,     &kind_delimited,    &kind_started,     &kind_fastq,
                                         &kind_fasta,     &kind_csv,          &kind_xml,         &kind_json,
                                         &kind_json_path, &kind_json_members, &kind_fixed_length};

/* Any bytes are text in Latin-1. */
static void add_options(buffer *options, const char *dialect, bool transcoded) {
    ADD_FORMATTED(options, "%s%s", dialect, transcoded ? " encoding=latin1" : "");
}

TEST(generated_files_of_every_framing_and_codec_agree) {
    rng d = {11};
    size_t divided[CHUNKING_KINDS] = {0};
    for (size_t i = 0; i < trials_for(1200); i++) {
        const file_kind *kind = RNG_PICK(&d, kinds);
        chunking how = i % CHUNKING_KINDS;
        buffer options = {0};
        add_options(&options, kind->dialects[rng_below(&d, list_length(kind->dialects))],
                    kind != &kind_fixed_length && (how == CHUNKING_NONE || rng_one_in(&d, 5)));
        add_footer_at_times(&d, &options);
        sample s = {.options = text_of(&options), .rejects = rng_one_in(&d, 4)};
        recut_options *parsed = sample_options(&s);
        condition health = rng_one_in(&d, 3) ? (rng_one_in(&d, 3) ? ADVERSARIAL : DAMAGED) : WELL_FORMED;
        size_t length = rng_below(&d, rng_one_in(&d, 4) ? 100 : 2000);
        buffer text = generate(&d, kind, parsed, health, length);
        buffer stored =
            compress_in_chunks(buffer_slice(&text), how, 1 + length / 16 + rng_below(&d, length / 4));
        s.bytes = buffer_slice(&stored);
        uint64_t split_size = 1 + stored.length / 20 + rng_below(&d, stored.length / 3);
        bool indexed = how == CHUNKING_GZIP_BLOCKS || rng_one_in(&d, 4);
        buffer index = indexed ? make_index(s.options, s.bytes, 1 + rng_below(&d, split_size)) : (buffer){0};
        trial split;
        compare(&s, (plan_purpose)rng_below(&d, PLAN_FOR_INDEX), split_size, buffer_slice(&index), &split);
        assert_null(strstr(text_of(&split.warnings), "index"));
        divided[how] += split.splits > 1;
        trial_close(&split);
        buffer_free(&index);
        buffer_free(&stored);
        buffer_free(&text);
        buffer_free(&options);
        recut_options_free(parsed);
    }
    for (size_t how = 0; how < CHUNKING_KINDS; how++) {
        assert_true(divided[how] > trials_for(1200) / CHUNKING_KINDS / 3);
    }
}

static buffer numbered(const char *head, const char *record, size_t count, chunking how, size_t chunk) {
    buffer text = {0};
    add_text(&text, head);
    for (size_t i = 0; i < count; i++) {
        ADD_FORMATTED(&text, "%zu%s", i * i * 7919, record);
    }
    buffer stored = compress_in_chunks(buffer_slice(&text), how, chunk);
    buffer_free(&text);
    return stored;
}

TEST(every_split_size_agrees) {
    static const char *const rows[][3] = {{"record-delimiter=|-|\\n", "", "|a\r\nb|-|-|\n"},
                                          {"lines=2 skip=9", "", "\r\n\r\n\r"},
                                          {"csv", "id,note\r\n", ",\"a\n1,\"\"b\"\r\n"}};
    for (size_t i = 0; i < COUNT_OF(rows) * CHUNKING_KINDS; i++) {
        const char *const *row = rows[i / CHUNKING_KINDS];
        chunking how = i % CHUNKING_KINDS;
        buffer options = {0};
        add_options(&options, row[0], how == CHUNKING_NONE);
        buffer stored = numbered(row[1], row[2], 12, how, 37);
        sample s = {.options = text_of(&options), .bytes = buffer_slice(&stored)};
        buffer index = how == CHUNKING_GZIP_BLOCKS ? make_index(s.options, s.bytes, 1) : (buffer){0};
        for (uint64_t size = 1; size <= min_size(stored.length, 150); size += 1 + 149 / trials_for(150)) {
            trial t;
            compare(&s, (plan_purpose)(size % PLAN_FOR_INDEX), size, buffer_slice(&index), &t);
            /* A transcoded file's block must hold a line end, and then a cut. */
            assert_true(t.splits > 1 || size > stored.length / 4 || (how == CHUNKING_NONE && size < 8));
            trial_close(&t);
        }
        buffer_free(&index);
        buffer_free(&stored);
        buffer_free(&options);
    }
}

enum { MANY = 20000, CHUNK = 8192, SPLIT = 16384 };

TEST(a_byte_is_decoded_at_most_once_for_planning_and_only_if_need_be) {
    static const struct {
        const char *options, *head, *record;
        plan_purpose purpose;
        size_t passes;
    } rows[] = {{"record-delimiter=|-|\\n", "", "|a\nb|-|\n", PLAN_FOR_RECORDS, 0},
                {"record-delimiter=|-|\\n", "", "|a\nb|-|\n", PLAN_FOR_PLACES, 1},
                {"lines=5", "", "\na\r\nb\r", PLAN_FOR_OFFSETS, 1},
                {"bytes=4", "", "", PLAN_FOR_OFFSETS, 1},
                {"csv", "id,note\n", ",\"two\nlines\"\n", PLAN_FOR_PLACES, 1}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        buffer stored = numbered(rows[i].head, rows[i].record, MANY, CHUNKING_BZIP2_BLOCKS, CHUNK);
        trial t;
        compare(&(sample){.options = rows[i].options, .bytes = buffer_slice(&stored)}, rows[i].purpose, SPLIT,
                (slice){0}, &t);
        uint64_t passed = t.task_bytes[PLAN_SCAN] + t.task_bytes[PLAN_COUNT];
        assert_int_equal((passed + stored.length / 2) / stored.length, rows[i].passes);
        assert_in_range(passed, 0, rows[i].passes * stored.length * 11 / 10);
        assert_true(t.splits >= stored.length / SPLIT && t.splits > 3);
        trial_close(&t);
        buffer_free(&stored);
    }
}

TEST(an_index_saves_all_decoding_until_the_file_changes) {
    const chunking hows[] = {CHUNKING_GZIP_BLOCKS, CHUNKING_ZSTD_FRAMES};
    for (size_t i = 0; i < COUNT_OF(hows); i++) {
        buffer stored = numbered("id,note\n", ",\"two\nlines\"\n", MANY, hows[i], CHUNK);
        /* Rejects rule an index out where rows have quotes: it may be older than the rules for those. */
        sample s = {.options = i == 0 ? "csv" : "lines=2 skip=1", .bytes = buffer_slice(&stored)};
        s.rejects = i > 0;
        buffer index = make_index(s.options, s.bytes, SPLIT / 4);
        trial t;
        compare(&s, PLAN_FOR_PLACES, SPLIT, buffer_slice(&index), &t);
        assert_int_equal(t.task_bytes[PLAN_SCAN] + t.task_bytes[PLAN_PROBE], 0);
        assert_true(t.splits >= stored.length / SPLIT && t.splits > 3);
        trial_close(&t);

        buffer other = numbered("id,text\n", ",\"two\nlines\"\n", MANY, hows[i], CHUNK);
        s.bytes = buffer_slice(&other);
        compare(&s, PLAN_FOR_PLACES, SPLIT, buffer_slice(&index), &t);
        assert_mentions(text_of(&t.warnings), "the index is out of date");
        trial_close(&t);
        buffer_free(&other);
        buffer_free(&index);
        buffer_free(&stored);
    }
}

/* Checksums over a whole stream are beyond any one task, so splits may succeed where only those are wrong. */
TEST(damage_gives_an_error_or_the_right_records) {
    rng d = {3};
    for (size_t row = 2; row < 2 * CHUNKING_KINDS; row++) {
        chunking how = (chunking)(row / 2);
        buffer stored = numbered("", "|a\nb|-|\n", 600, how, 1500);
        const char *options = "record-delimiter=|-|\\n";
        buffer index =
            how == CHUNKING_GZIP_BLOCKS ? make_index(options, buffer_slice(&stored), 300) : (buffer){0};
        trial clean;
        trial_open(&clean, options, false, buffer_slice(&stored));
        clean.purpose = row % 2 == 0 ? PLAN_FOR_RECORDS : PLAN_FOR_PLACES;
        must(read_whole(&clean));
        for (size_t i = 0; i < trials_for(30); i++) {
            size_t at = 20 + rng_below(&d, stored.length - 20);
            bool cut_off = i % 3 == 0;
            stored.data[at] ^= cut_off ? 0 : 16;
            trial whole, split;
            trial_open(&whole, options, false, (slice){stored.data, cut_off ? at : stored.length});
            trial_open(&split, options, false, whole.bytes);
            whole.purpose = split.purpose = clean.purpose;
            recut_status expected = read_whole(&whole);
            recut_status actual = read_in_splits(&split, 700, buffer_slice(&index));
            if (actual == RECUT_OK) {
                assert_string_equal(text_of(&split.records),
                                    text_of(expected == RECUT_OK ? &whole.records : &clean.records));
            } else {
                assert_int_equal(actual, expected);
                assert_mentions(split.err.text, file_name);
            }
            stored.data[at] ^= cut_off ? 0 : 16;
            trial_close(&split);
            trial_close(&whole);
        }
        trial_close(&clean);
        buffer_free(&index);
        buffer_free(&stored);
    }
}

TEST(a_frame_inside_a_record_is_no_restart_point) {
    buffer inner = numbered("", "\n", 300, CHUNKING_ZSTD_FRAMES, 4096), text = {0};
    rng d = {1};
    for (size_t i = 0; i < 8; i++) {
        for (size_t k = 0; k < 500; k++) {
            add_bytes(&text, &(uint64_t){rng_word(&d)}, sizeof(uint64_t));
        }
        add_bytes(&text, inner.data, inner.length);
    }
    /* Bytes that do not compress are stored as they are. */
    buffer stored = compress_in_chunks(buffer_slice(&text), CHUNKING_ZSTD_FRAMES, text.length / 8);
    assert_non_null(memmem(stored.data, stored.length, inner.data, inner.length));
    for (uint64_t size = 1000; size < 9000; size += 500) {
        trial t;
        compare(&(sample){.options = "lines=1", .bytes = buffer_slice(&stored)}, PLAN_FOR_PLACES, size,
                (slice){0}, &t);
        assert_true(t.splits > 1);
        trial_close(&t);
    }
    buffer_free(&stored);
    buffer_free(&text);
    buffer_free(&inner);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(generated_files_of_every_framing_and_codec_agree),
        cmocka_unit_test(every_split_size_agrees),
        cmocka_unit_test(a_byte_is_decoded_at_most_once_for_planning_and_only_if_need_be),
        cmocka_unit_test(an_index_saves_all_decoding_until_the_file_changes),
        cmocka_unit_test(damage_gives_an_error_or_the_right_records),
        cmocka_unit_test(a_frame_inside_a_record_is_no_restart_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
