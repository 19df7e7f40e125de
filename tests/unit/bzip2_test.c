/* A bzip2 block gives all of its text, or none of it. */
#include "support/decoding.h"
#include "support/effort.h"
#include "support/outcome.h"
#include "support/packing.h"
#include "support/unit.h"

#include "codec/held_text.h"

#include <bzlib.h>

enum { MAGIC_BITS = 48 };

static recut_error err;

static void flip_bit(buffer *stored, uint64_t bit) {
    stored->data[bit / 8] ^= (uint8_t)(0x80U >> bit % 8);
}

static void expect_only(slice text, slice stored, const decoding_way *way) {
    decoded result = {0};
    decode(stored, way, &result);
    assert_int_equal(result.status, RECUT_IO);
    assert_int_equal(result.text.length, text.length);
    assert_true(slice_equal(buffer_slice(&result.text), text));
    decoded_free(&result);
}

/* Most flips leave a block that decodes, to other text. The first block is left whole, since what is wrong
 * there is refused when the file is opened. */
TEST(a_flipped_bit_gives_exactly_the_blocks_before_it) {
    rng d = {test_seed()};
    buffer text = {0};
    buffer stored = {0};
    while (text.length < 12 * KIB) {
        ADD_FORMATTED(&text, "line %zu%*s\n", rng_below(&d, 100000), (int)rng_below(&d, 12), "");
    }
    pack_member(&d, CODEC_BZIP2, buffer_slice(&text), 2 * KIB, &stored);
    kept_points blocks = record_points(buffer_slice(&stored), NULL, 1);
    decoded in_order = {0};
    size_t noticed = 0;
    for (size_t trial = 0; trial < trials_for(200); trial++) {
        const kept_point *block = &blocks.items[2 + rng_below(&d, ARRAY_COUNT(blocks) - 3)];
        uint64_t bit = block[0].point.stored_bit;
        bit += trial == 0 ? MAGIC_BITS : rng_below(&d, block[1].point.stored_bit - bit);
        flip_bit(&stored, bit);
        decode(buffer_slice(&stored), &(decoding_way){0}, &in_order);
        if (in_order.status == RECUT_OK) { /* as in a code table that is not used */
            assert_true(slice_equal(buffer_slice(&in_order.text), buffer_slice(&text)));
        } else {
            slice before = {text.data, block->point.decoded};
            decoding_way way = random_decoding_way(&d, NULL);
            expect_only(before, buffer_slice(&stored), &(decoding_way){0});
            expect_only(before, buffer_slice(&stored), &way);
            noticed++;
        }
        flip_bit(&stored, bit);
    }
    assert_true(noticed > trials_for(200) / 2);
    decoded_free(&in_order);
    kept_points_free(&blocks);
    buffer_free(&stored);
    buffer_free(&text);
}

static buffer runs_of_text(rng *d, size_t length, size_t longest) {
    buffer text = {0};
    must(buffer_reserve(&text, length + longest, &err));
    while (text.length < length) {
        size_t run = 1 + rng_below(d, rng_one_in(d, 2) ? 3 : longest);
        memset(text.data + text.length, 'a' + (int)rng_below(d, 26), run);
        text.length += run;
    }
    return text;
}

static void add_one_block(slice text, buffer *stored) {
    unsigned length = MIB;
    must(buffer_reserve(stored, length, &err));
    assert_int_equal(BZ2_bzBuffToBuffCompress((char *)stored->data + stored->length, &length,
                                              (char *)text.data, (unsigned)text.length, 9, 0, 0),
                     BZ_OK);
    stored->length += length;
}

TEST(a_block_of_long_runs_is_held_back_too) {
    rng d = {test_seed()};
    buffer text = runs_of_text(&d, 3 * MIB, 600);
    const slice first = {text.data, 5 * KIB};
    buffer stored = {0};
    add_one_block(first, &stored);
    size_t second_block = stored.length + strlen("BZh9");
    add_one_block((slice){text.data + first.length, text.length - first.length}, &stored);
    const decoding_way ways[] = {{0}, {.read_size = 1000, .threads = 2, .chunk_bytes = 1}};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        decoded result = {0};
        decode(buffer_slice(&stored), &ways[i], &result);
        assert_int_equal(result.status, RECUT_OK);
        assert_true(slice_equal(buffer_slice(&result.text), buffer_slice(&text)));
        decoded_free(&result);
        flip_bit(&stored, 8 * second_block + MAGIC_BITS);
        expect_only(first, buffer_slice(&stored), &ways[i]);
        flip_bit(&stored, 8 * second_block + MAGIC_BITS);
    }
    buffer_free(&stored);
    buffer_free(&text);
}

static void hold(held_text *h, slice text) {
    while (text.length > 0) {
        transfer t = {0};
        assert_true(held_text_lend_room(h, &t));
        transfer_give(&t, &text);
        assert_true(held_text_keep(h, &t));
    }
}

/* The worst case is a block that fills the plain part with few symbols, and has no run among the rest. */
TEST(what_is_held_is_bounded_however_far_a_block_expands) {
    enum { SYMBOLS = 900000, LONGEST_RUN = 259, SYMBOLS_OF_A_RUN = 5 };
    static uint8_t same[1000 * LONGEST_RUN];
    static uint8_t changing[1000 * SYMBOLS_OF_A_RUN];
    for (size_t i = 0; i < sizeof changing; i++) {
        changing[i] = i % 2;
    }
    static const size_t pieces_of_runs[] = {9, SYMBOLS / sizeof changing};
    for (size_t i = 0; i < COUNT_OF(pieces_of_runs); i++) {
        held_text h = {0};
        for (size_t piece = 0; piece < SYMBOLS / sizeof changing; piece++) {
            hold(&h,
                 piece < pieces_of_runs[i] ? (slice){same, sizeof same} : (slice){changing, sizeof changing});
        }
        assert_in_range(h.plain.length + h.runs.bytes.length, 2 * MIB, 4 * MIB);
        held_text_free(&h);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flipped_bit_gives_exactly_the_blocks_before_it),
        cmocka_unit_test(a_block_of_long_runs_is_held_back_too),
        cmocka_unit_test(what_is_held_is_bounded_however_far_a_block_expands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
