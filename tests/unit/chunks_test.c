/* Decoding ahead and restarting give the bytes, failures and warnings of a reading in order. */
#include "support/decoding.h"
#include "support/effort.h"
#include "support/outcome.h"
#include "support/packing.h"
#include "support/staged_input.h"
#include "support/unit.h"

#include "base/os.h"
#include "source/source.h"

#include <errno.h>
#include <iconv.h>
#include <stdatomic.h>

static const codec searched_codecs[] = {CODEC_BGZF, CODEC_ZSTD, CODEC_BZIP2, CODEC_XZ};
static const codec all_codecs[] = {CODEC_GZIP, CODEC_BGZF, CODEC_ZSTD, CODEC_BZIP2, CODEC_XZ, CODEC_DEFLATE};

static const struct {
    const char *name, *letters;
    bool has_state;
} encodings[] = {{"gbk", "東誠", false},         {"gb18030", "東😀é", false},    {"big5", "許功蓋", false},
                 {"shift_jis", "表ソ能", false}, {"euc-kr", "한글", false},     {"latin1", "éß", false},
                 {"cp1258", "taà", false},       {"ibm037", "é¢", false},       {"utf-8", "é東😀", false},
                 {"utf-16le", "ਊ😀Ċ", false},     {"utf-16be", "ਊ😀Ċ", false},    {"utf-32le", "ਊ😀", false},
                 {"iso-2022-jp", "あい", true},  {"iso-2022-kr", "한글", true}, {"utf-7", "東é", true},
                 {"ibm930", "あい", true}};

static recut_error err;

static buffer lines_with(rng *d, const char *letters, size_t length) {
    buffer text = {0};
    while (text.length < length) {
        must(buffer_printf(&text, &err, "LINE %zu%s%s\n", rng_below(d, 100000), letters,
                           rng_one_in(d, 2) ? letters : ""));
    }
    return text;
}

static buffer encode(slice text, const char *encoding) {
    buffer encoded = {0};
    size_t left = 4 * text.length;
    must(buffer_reserve(&encoded, left, &err));
    iconv_t converter = iconv_open(encoding, "UTF-8");
    char *out = (char *)encoded.data;
    assert_int_equal(iconv(converter, (char **)&text.data, &text.length, &out, &left), 0);
    iconv_close(converter);
    encoded.length = (size_t)(out - (char *)encoded.data);
    return encoded;
}

static void expect_no_fault(const char *fault) {
    if (fault != NULL) {
        fail_msg("%s", fault);
    }
}

/* Returns how many chunks took the lead. */
static size_t expect_agreement(rng *d, slice stored, const char *encoding, const kept_points *list,
                               size_t ways, const decoded *in_order) {
    decoded other = {0};
    size_t takeovers = 0;
    for (size_t i = 0; i < ways; i++) {
        decoding_way way = i > 0 ? random_decoding_way(d, encoding)
                                 : (decoding_way){encoding, .read_size = 64, .threads = 2, .chunk_bytes = 1};
        way.list = list;
        decode(stored, &way, &other);
        if (decoded_difference(in_order, &other) != NULL) {
            fail_msg("%s: %zu bytes and \"%s\", not %zu and \"%s\"", decoded_difference(in_order, &other),
                     other.text.length, other.status != RECUT_OK ? other.failure.text : "",
                     in_order->text.length, in_order->status != RECUT_OK ? in_order->failure.text : "");
        }
        takeovers = i == 0 ? other.takeovers : takeovers;
    }
    decoded_free(&other);
    return takeovers;
}

static size_t expect_text(rng *d, slice stored, const char *encoding, const kept_points *list, slice text) {
    decoded in_order = {0};
    decode(stored, &(decoding_way){.encoding = encoding}, &in_order);
    assert_int_equal(in_order.status, RECUT_OK);
    assert_true(slice_equal(buffer_slice(&in_order.text), text));
    assert_int_equal(in_order.warnings.length, 0);
    size_t takeovers = expect_agreement(d, stored, encoding, list, 8, &in_order);
    expect_no_fault(restart_fault(stored, encoding, &in_order));
    decoded_free(&in_order);
    return takeovers;
}

TEST(chunks_of_every_codec_take_the_lead) {
    rng d = {1};
    buffer text = lines_with(&d, "", 30 * KIB);
    for (size_t c = 0; c < 3 * COUNT_OF(all_codecs); c++) {
        codec which = all_codecs[c / 3];
        buffer stored = {0};
        pack_in_blocks(&d, which, buffer_slice(&text), 600, &stored);
        size_t takeovers = expect_text(&d, buffer_slice(&stored), NULL, NULL, buffer_slice(&text));
        assert_true(which == CODEC_DEFLATE ? takeovers == 0 : takeovers >= 4);
        buffer_free(&stored);
    }
    buffer_free(&text);
}

TEST(encodings_without_state_are_decoded_in_chunks_also_on_top_of_compression) {
    rng d = {2};
    for (size_t e = 0; e < COUNT_OF(encodings); e++) {
        const char *name = encodings[e].name;
        buffer text = lines_with(&d, encodings[e].letters, 4 * KIB);
        buffer encoded = encode(buffer_slice(&text), name);
        size_t takeovers = expect_text(&d, buffer_slice(&encoded), name, NULL, buffer_slice(&text));
        assert_true(encodings[e].has_state || strcmp(name, "utf-8") == 0 ? takeovers == 0 : takeovers >= 10);
        for (size_t i = 0; i < 2; i++) {
            buffer stored = {0};
            pack_in_blocks(&d, all_codecs[(2 * e + i) % 5], buffer_slice(&encoded), 301, &stored);
            expect_text(&d, buffer_slice(&stored), name, NULL, buffer_slice(&text));
            buffer_free(&stored);
        }
        buffer_free(&encoded);
        buffer_free(&text);
    }
}

TEST(a_transcoder_decodes_ahead_of_a_long_decompressed_stream) {
    rng d = {3};
    buffer text = lines_with(&d, "東誠", MIB);
    buffer encoded = encode(buffer_slice(&text), "gbk");
    buffer stored = {0};
    decoded result = {0};
    pack_in_blocks(&d, CODEC_ZSTD, buffer_slice(&encoded), 20 * KIB, &stored);
    decode(buffer_slice(&stored),
           &(decoding_way){"gbk", .read_size = 8 * KIB, .threads = 2, .chunk_bytes = 20 * KIB}, &result);
    assert_true(slice_equal(buffer_slice(&result.text), buffer_slice(&text)));
    assert_in_range(result.takeovers, 20, 100);
    decoded_free(&result);
    buffer_free(&stored);
    buffer_free(&encoded);
    buffer_free(&text);
}

static stream *open_stored(const recut_options *options, const buffer *stored) {
    stream *s = staged_stream(buffer_slice(stored), 0);
    assert_int_equal(source_open_stream(options, "in", &s, &err), RECUT_OK);
    return s;
}

static recut_status keep_first(void *context, const restart_point *point, const uint8_t *window,
                               recut_error *unused) {
    (void)window;
    (void)unused;
    restart_point *first = context;
    *first = first->stored_bit == 0 ? *point : *first;
    return RECUT_OK;
}

/* A planner relies on this at every seam. */
static void expect_search_to_meet_reading(const buffer *stored, const char *encoding, size_t text_length) {
    const recut_options options = {.encoding = {.data = (uint8_t *)encoding}};
    stream *s = open_stored(&options, stored);
    assert_int_equal(stream_restart_kind(s), RESTARTS_SEARCHED);
    for (uint64_t from = 1; from < stored->length / 2; from += 7) {
        restart_point found;
        restart_point told = {0};
        bool is_found = false;
        assert_int_equal(stream_find_restart(s, from, stored->length, &found, &is_found, &err), RECUT_OK);
        assert_true(is_found);
        stream_listen(s, &(restart_listener){from, GIB, false, keep_first, &told});
        assert_int_equal(stream_restart(s, &(restart_point){0}, NULL, text_length, &err), RECUT_OK);
        assert_true(restart_points_coincide(&found, &told));
    }
    stream_close(s);
}

TEST(a_search_finds_the_point_that_a_reading_is_told_of) {
    rng d = {4};
    buffer text = lines_with(&d, "東誠", 2 * KIB);
    buffer gbk = encode(buffer_slice(&text), "gbk");
    buffer wide = encode(buffer_slice(&text), "utf-16be");
    expect_search_to_meet_reading(&gbk, "gbk", text.length);
    expect_search_to_meet_reading(&wide, "utf-16be", text.length);
    for (size_t c = 0; c < 2 * COUNT_OF(searched_codecs); c++) {
        codec which = searched_codecs[c / 2];
        buffer stored = {0};
        (which == CODEC_XZ ? pack_member : pack_in_blocks)(&d, which, buffer_slice(c % 2 ? &gbk : &text), 200,
                                                           &stored);
        expect_search_to_meet_reading(&stored, c % 2 ? "gbk" : NULL, text.length);
        buffer_free(&stored);
    }
    buffer_free(&wide);
    buffer_free(&gbk);
    buffer_free(&text);
}

static void expect_false_magic_numbers(rng *d, const buffer *stored, const buffer *text, slice magic) {
    kept_points points = record_points(buffer_slice(stored), NULL, 1);
    size_t seen = 0;
    for (size_t bit = 0; bit / 8 + magic.length < stored->length; bit++) {
        const uint8_t *at = stored->data + bit / 8;
        size_t same = 0;
        while (same < magic.length &&
               (uint8_t)((at[same] << 8 | at[same + 1]) >> (8 - bit % 8)) == magic.data[same]) {
            same++;
        }
        seen += same == magic.length;
    }
    size_t true_points = 1;
    for (size_t i = 0; i < ARRAY_COUNT(points); i++) {
        true_points += points.items[i].point.window_length == 0;
    }
    assert_true(seen > true_points);
    expect_text(d, buffer_slice(stored), NULL, NULL, buffer_slice(text));
    kept_points_free(&points);
}

/* A block lists the bytes that it uses, sixteen to a word. These spell the magic number there. */
TEST(a_false_magic_number_inside_a_bzip2_block_is_passed_over) {
    static const uint16_t words[] = {0x3141, 0x5926, 0x5359};
    rng d = {5};
    buffer text = {0};
    buffer stored = {0};
    while (text.length < 20 * KIB) {
        for (unsigned bit = 0; bit < 16 * COUNT_OF(words); bit++) {
            add_bytes(&text, &(uint8_t){(uint8_t)(' ' + bit)}, words[bit / 16] >> (15 - bit % 16) & 1);
        }
    }
    pack_member(&d, CODEC_BZIP2, buffer_slice(&text), KIB, &stored);
    expect_false_magic_numbers(&d, &stored, &text, slice_of("1AY&SY"));
    buffer_free(&stored);
    buffer_free(&text);
}

/* What cannot be compressed is stored as it is, and these inner files decode without a fault. */
TEST(whole_files_inside_a_file_are_not_taken_for_its_chunks) {
    static const struct {
        codec which;
        slice magic;
    } cases[] = {{CODEC_BGZF, {(const uint8_t *)"\x1f\x8b\x08\x04", 4}},
                 {CODEC_ZSTD, {(const uint8_t *)"\x28\xb5\x2f\xfd", 4}},
                 {CODEC_XZ, {(const uint8_t *)"\x02\x00\x21\x01\x00\x00\x00\x00", 8}}};
    rng d = {6};
    for (size_t c = 0; c < COUNT_OF(cases); c++) {
        buffer text = {0};
        buffer stored = {0};
        add_bytes(&text, "text", 4);
        while (text.length < 60 * KIB) {
            uint64_t noise[500];
            for (size_t i = 0; i < COUNT_OF(noise); i++) {
                noise[i] = rng_word(&d);
            }
            pack_member(&d, cases[c].which, (slice){(uint8_t *)noise, sizeof noise}, MIB, &text);
            add_bytes(&text, noise, 1);
        }
        pack_in_blocks(&d, cases[c].which, buffer_slice(&text), 6 * KIB, &stored);
        expect_false_magic_numbers(&d, &stored, &text, cases[c].magic);
        buffer_free(&stored);
        buffer_free(&text);
    }
}

static void damage(rng *d, buffer *stored) {
    size_t at = 20 + rng_below(d, stored->length - 20);
    if (rng_one_in(d, 4)) {
        stored->length = at;
    } else {
        stored->data[at] ^= (uint8_t)(1U << rng_below(d, 8));
    }
}

TEST(damage_ends_every_reading_after_the_same_bytes_in_the_same_way) {
    rng d = {7};
    buffer text = lines_with(&d, "東誠", 6 * KIB);
    buffer gbk = encode(buffer_slice(&text), "gb18030");
    decoded in_order = {0};
    size_t failures = 0;
    for (size_t trial = 0; trial < trials_for(280); trial++) {
        codec which = (codec)(trial % CODEC_COUNT);
        const char *encoding = which == CODEC_NONE || rng_one_in(&d, 4) ? "gb18030" : NULL;
        buffer stored = {0};
        pack_in_blocks(&d, which, buffer_slice(encoding != NULL ? &gbk : &text), 700, &stored);
        damage(&d, &stored);
        decode(buffer_slice(&stored), &(decoding_way){.encoding = encoding}, &in_order);
        failures += in_order.status != RECUT_OK;
        expect_agreement(&d, buffer_slice(&stored), encoding, NULL, 3, &in_order);
        buffer_free(&stored);
    }
    assert_true(failures >= trials_for(200));
    decoded_free(&in_order);
    buffer_free(&gbk);
    buffer_free(&text);
}

/* Each block's own checksum is right, so only the check over the whole stream can tell. */
TEST(a_lost_xz_block_and_a_wrong_bzip2_total_are_noticed_across_chunks) {
    rng d = {8};
    buffer text = lines_with(&d, "", 10 * KIB);
    decoded in_order = {0};
    for (codec which = CODEC_BZIP2; which <= CODEC_XZ; which++) {
        buffer stored = {0};
        pack_member(&d, which, buffer_slice(&text), 500, &stored);
        kept_points points = record_points(buffer_slice(&stored), NULL, 1);
        if (which == CODEC_XZ) {
            size_t from = points.items[10].point.stored_bit / 8;
            size_t to = points.items[11].point.stored_bit / 8;
            memmove(stored.data + from, stored.data + to, stored.length - to);
            stored.length -= to - from;
        } else {
            stored.data[stored.length - 2] ^= 1;
        }
        decode(buffer_slice(&stored), &(decoding_way){0}, &in_order);
        assert_mentions(in_order.failure.text, "corrupt");
        assert_int_equal(in_order.status, RECUT_IO);
        assert_true(expect_agreement(&d, buffer_slice(&stored), NULL, NULL, 6, &in_order) >= 10);
        kept_points_free(&points);
        buffer_free(&stored);
    }
    decoded_free(&in_order);
    buffer_free(&text);
}

TEST(warnings_do_not_depend_on_which_decoder_met_the_cause) {
    rng d = {9};
    buffer text = lines_with(&d, "", 5 * KIB);
    buffer stored = {0};
    decoded in_order = {0};
    pack_in_blocks(&d, CODEC_GZIP, buffer_slice(&text), 100, &stored);
    for (size_t i = 0; i < 2; i++) {
        add_bytes(&stored, "\0\0\0", 3);
        pack_in_blocks(&d, CODEC_GZIP, buffer_slice(&text), 100, &stored);
    }
    pack_member(&d, CODEC_BGZF, buffer_slice(&text), KIB, &stored);
    decode(buffer_slice(&stored), &(decoding_way){0}, &in_order);
    const char *first = (const char *)in_order.warnings.data;
    assert_mentions(first, "follows zeros");
    assert_mentions(first + strlen(first) + 1, "no end marker");
    kept_points points = record_points(buffer_slice(&stored), NULL, 1);
    expect_agreement(&d, buffer_slice(&stored), NULL, NULL, 6, &in_order);
    expect_agreement(&d, buffer_slice(&stored), NULL, &points, 6, &in_order);
    kept_points_free(&points);
    decoded_free(&in_order);
    buffer_free(&stored);
    buffer_free(&text);
}

TEST(gzip_is_decoded_from_its_checkpoints_and_a_stale_list_costs_only_time) {
    rng d = {10};
    buffer text = lines_with(&d, "", 150 * KIB);
    kept_points stale = {0};
    for (size_t trial = 0; trial < 8; trial++) {
        buffer stored = {0};
        text.data[rng_below(&d, text.length)] = '#';
        rng same = {trial / 2};
        pack_member(&same, CODEC_GZIP, buffer_slice(&text), 8 * KIB, &stored);
        kept_points points = record_points(buffer_slice(&stored), NULL, 1 + rng_below(&d, 2 * KIB));
        assert_true(expect_text(&d, buffer_slice(&stored), NULL, &points, buffer_slice(&text)) >= 10);
        expect_text(&d, buffer_slice(&stored), NULL, &stale, buffer_slice(&text));
        kept_points_free(&stale);
        stale = points;
        buffer_free(&stored);
    }
    kept_points_free(&stale);
    buffer_free(&text);
}

/* The member's own checksum is far away, and a reader of one split never gets there. */
TEST(a_restarted_gzip_is_checked_at_the_next_listed_point) {
    rng d = {11};
    const recut_options options = {0};
    buffer text = lines_with(&d, "", 20 * KIB);
    buffer stored = {0};
    pack_member(&d, CODEC_GZIP, buffer_slice(&text), KIB, &stored);
    kept_points points = record_points(buffer_slice(&stored), NULL, KIB);
    restart_list list = list_of_points(&points);
    const kept_point *from = &points.items[2];
    const restart_point *to = &points.items[3].point;
    stream *s = open_stored(&options, &stored);
    assert_int_equal(stream_restart_kind(s), RESTARTS_RECORDED);
    stream_use_restarts(s, &list);
    assert_int_equal(stream_restart(s, &from->point, from->window.data, to->decoded + 1, &err), RECUT_OK);
    for (size_t at = from->point.stored_bit / 8 + 1; at < to->stored_bit / 8; at += 97) {
        stored.data[at] ^= 0xFF;
        assert_int_equal(stream_restart(s, &from->point, from->window.data, 2 * to->decoded, &err), RECUT_IO);
        assert_mentions(err.text, "corrupt");
        stored.data[at] ^= 0xFF;
    }
    stream_close(s);
    kept_points_free(&points);
    buffer_free(&stored);
    buffer_free(&text);
}

static atomic_long calls_left;

static int fail_in_turn(os_call call) {
    return call == OS_ALLOCATE && calls_left-- == 0 ? ENOMEM : 0;
}

TEST(a_lack_of_memory_is_reported_or_only_slows_the_reading) {
    rng d = {12};
    buffer text = lines_with(&d, "東", 3 * KIB);
    buffer gbk = encode(buffer_slice(&text), "gbk");
    buffer stored = {0};
    decoded result = {0};
    pack_in_blocks(&d, CODEC_ZSTD, buffer_slice(&gbk), 300, &stored);
    for (size_t pipe_size = 0; pipe_size <= 100; pipe_size += 100) {
        calls_left = -1;
        for (long turn = 0; calls_left < 0; turn++) {
            calls_left = turn;
            os_fault_hook = fail_in_turn;
            decode(buffer_slice(&stored), &(decoding_way){"gbk", pipe_size, 400, 2, .chunk_bytes = 300},
                   &result);
            os_fault_hook = NULL;
            assert_true(
                result.status == RECUT_NO_MEMORY ||
                (result.status == RECUT_OK && slice_equal(buffer_slice(&result.text), buffer_slice(&text))));
        }
    }
    decoded_free(&result);
    buffer_free(&stored);
    buffer_free(&gbk);
    buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chunks_of_every_codec_take_the_lead),
        cmocka_unit_test(encodings_without_state_are_decoded_in_chunks_also_on_top_of_compression),
        cmocka_unit_test(a_transcoder_decodes_ahead_of_a_long_decompressed_stream),
        cmocka_unit_test(a_search_finds_the_point_that_a_reading_is_told_of),
        cmocka_unit_test(a_false_magic_number_inside_a_bzip2_block_is_passed_over),
        cmocka_unit_test(whole_files_inside_a_file_are_not_taken_for_its_chunks),
        cmocka_unit_test(damage_ends_every_reading_after_the_same_bytes_in_the_same_way),
        cmocka_unit_test(a_lost_xz_block_and_a_wrong_bzip2_total_are_noticed_across_chunks),
        cmocka_unit_test(warnings_do_not_depend_on_which_decoder_met_the_cause),
        cmocka_unit_test(gzip_is_decoded_from_its_checkpoints_and_a_stale_list_costs_only_time),
        cmocka_unit_test(a_restarted_gzip_is_checked_at_the_next_listed_point),
        cmocka_unit_test(a_lack_of_memory_is_reported_or_only_slows_the_reading),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
