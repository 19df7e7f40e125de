/* Each block primitive and mask operation against a loop over single bytes or bits. */
#include "framing/marks_kernel.h"
#include "support/kernels.h"
#include "support/primitives_kernel.h"
#include "support/rng.h"
#include "support/unit.h"

#include <stdlib.h>

enum { ROUNDS = 4000, UNTOUCHED = 0xA5 };

static bool bit(uint64_t m, size_t i) {
    return (m >> i & 1) != 0;
}

/* Empty, full, sparse, dense, or runs that reach a block's edge. */
static uint64_t random_mask(rng *d) {
    uint64_t a = rng_word(d);
    uint64_t b = rng_word(d);
    uint64_t c = rng_word(d);
    const uint64_t kinds[] = {
        0, ~0ULL, a, a & b & c, a | b | c, 1ULL << a % 64, ~0ULL << a % 64, ~0ULL >> a % 64};
    return RNG_PICK(d, kinds);
}

static void check_comparisons(const primitive_arguments *in, const primitive_results *out) {
    for (size_t i = 0; i < BLOCK; i++) {
        uint8_t byte = in->bytes[i];
        assert_int_equal(bit(out->equal, i), byte == (byte | in->byte));
        assert_int_equal(bit(out->match, i), byte == in->byte);
        assert_int_equal(bit(out->below, i), byte < in->byte);
        assert_int_equal(bit(out->match_set, i), byte < 0x80 && byte == in->set[byte % 16]);
        assert_int_equal(bit(out->match_either, i), byte == in->byte || byte == in->other);
        assert_int_equal(bit(out->high, i), byte >= 0x80);
        assert_int_equal(out->filled[i], in->byte);
        assert_int_equal(out->stored[i], byte);
        assert_int_equal(out->ored[i], byte | in->byte);
    }
}

static void check_selections(const primitive_arguments *in, const primitive_results *out) {
    size_t count = 0;
    for (size_t i = 0; i < BLOCK; i++) {
        assert_int_equal(bit(out->deposit, i), bit(in->mask, i) && bit(in->bits, count));
        if (bit(in->mask, i)) {
            assert_int_equal(out->packed[count], in->bytes[i]);
            assert_int_equal(out->positions[count++], in->base + i);
        }
        assert_int_equal(bit(out->parity, i), count % 2);
    }
    for (size_t i = BLOCK; i < 2 * BLOCK; i++) {
        assert_true(out->stored[i] == UNTOUCHED && out->ored[i] == UNTOUCHED && out->packed[i] == UNTOUCHED);
        assert_int_equal(out->positions[i], UNTOUCHED * 0x01010101U);
    }
}

TEST(primitives_agree_with_byte_loops) {
    const kernel_list *kernels = kernels_under_test();
    rng d = {1};
    for (size_t round = 0; round < ROUNDS; round++) {
        uint8_t room[2 * BLOCK];
        primitive_arguments in = {.bytes = room + round % BLOCK, .byte = (uint8_t)round};
        in.other = (uint8_t)rng_word(&d);
        in.mask = random_mask(&d);
        in.bits = random_mask(&d);
        in.base = (uint32_t)rng_below(&d, GIB);
        for (size_t i = 0; i < sizeof in.set; i++) {
            in.set[i] = (uint8_t)(rng_one_in(&d, 3) ? 0 : rng_below(&d, 8) * 16 + i);
        }
        for (size_t i = 0; i < sizeof room; i++) {
            uint8_t member = RNG_PICK(&d, in.set);
            const size_t kinds[] = {rng_word(&d),    in.other, in.byte,       in.byte - 1U,
                                    in.byte ^ 0x80U, member,   member | 0x80U};
            room[i] = (uint8_t)RNG_PICK(&d, kinds);
        }
        for (size_t k = 0; k < kernels->count; k++) {
            primitive_results out;
            memset(&out, UNTOUCHED, sizeof out);
            run_primitives[kernels->each[k]](&in, &out);
            check_comparisons(&in, &out);
            check_selections(&in, &out);
        }
    }
}

TEST(masks_are_counted_and_cut) {
    rng d = {2};
    for (size_t round = 0; round < ROUNDS; round++) {
        uint64_t m = random_mask(&d);
        size_t prefix = round % (2 * BLOCK);
        size_t count = 0;
        for (size_t i = 0; i < BLOCK; i++) {
            if (bit(m, i) && count++ == 0) {
                assert_int_equal(mask_first(m), i);
                assert_int_equal(mask_first_or_any(m), i);
            }
            assert_int_equal(bit(mask_before_first(m), i), count == 0);
            assert_int_equal(bit(mask_prefix(prefix), i), i < prefix);
        }
        assert_int_equal(mask_count(m), count);
    }
}

TEST(carries_cross_block_edges) {
    rng d = {3};
    uint64_t carries[3] = {0};
    bool previous = false;
    bool pending = false;
    bool escaping = false;
    for (size_t round = 0; round < ROUNDS; round++) {
        uint64_t m = random_mask(&d);
        uint64_t skipped = random_mask(&d) & ~m;
        uint64_t next = mask_next(m, &carries[0]);
        uint64_t next_past = mask_next_past(m, skipped, &carries[1]);
        uint64_t escaped = mask_escaped(m, &carries[2]);
        for (size_t i = 0; i < BLOCK; i++) {
            assert_int_equal(bit(next, i), previous);
            assert_int_equal(bit(next_past, i), pending && !bit(skipped, i));
            if (!bit(m, i)) {
                assert_int_equal(bit(escaped, i), escaping);
            }
            previous = bit(m, i);
            pending = bit(m, i) || (pending && bit(skipped, i));
            escaping = bit(m, i) && !escaping;
        }
    }
}

TEST(a_mark_moves_past_the_run_that_it_stands_in) {
    rng d = {5};
    uint64_t carry = 0;
    bool pending = false;
    for (size_t round = 0; round < ROUNDS; round++) {
        uint64_t skipped = random_mask(&d);
        uint64_t m = 0;
        uint64_t expected = 0;
        for (size_t i = 0; i < BLOCK; i++) {
            bool marked = !pending && rng_one_in(&d, 3);
            m |= (uint64_t)marked << i;
            expected |= (uint64_t)((marked || pending) && !bit(skipped, i)) << i;
            pending = (marked || pending) && bit(skipped, i);
        }
        assert_int_equal(mask_past(m, skipped, &carry), expected);
    }
}

TEST(line_ends_are_counted_at_every_length) {
    const kernel_list *kernels = kernels_under_test();
    rng d = {4};
    uint8_t bytes[5 * BLOCK + BUFFER_PADDING];
    for (size_t round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < sizeof bytes; i++) {
            bytes[i] = (uint8_t) "\r\nx"[rng_below(&d, 3)];
        }
        size_t length = round % (5 * BLOCK);
        bool after_cr = rng_one_in(&d, 2);
        size_t count = 0;
        for (size_t i = 0; i < length; i++) {
            count += bytes[i] == '\r' || (bytes[i] == '\n' && !(i > 0 ? bytes[i - 1] == '\r' : after_cr));
        }
        for (size_t k = 0; k < kernels->count; k++) {
            assert_int_equal(count_line_ends[kernels->each[k]](bytes, length, after_cr), count);
        }
    }
}

TEST(a_kernel_is_forced_by_name_or_refused) {
    isa chosen = ISA_COUNT;
    recut_error err;
    for (isa which = 0; which < ISA_COUNT; which++) {
        setenv("RECUT_SIMD", isa_name(which), 1);
        assert_int_equal(isa_choose(&chosen, &err), isa_usable(which) ? RECUT_OK : RECUT_USAGE);
        assert_int_equal(chosen == which, isa_usable(which));
    }
    isa fastest = chosen;
    setenv("RECUT_SIMD", "mmx", 1);
    assert_int_equal(isa_choose(&chosen, &err), RECUT_USAGE);
    assert_mentions(err.text, "RECUT_SIMD=mmx");
    assert_mentions(err.text, " portable");
    unsetenv("RECUT_SIMD");
    chosen = ISA_COUNT;
    assert_int_equal(isa_choose(&chosen, &err), RECUT_OK);
    assert_int_equal(chosen, fastest);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(primitives_agree_with_byte_loops),
        cmocka_unit_test(masks_are_counted_and_cut),
        cmocka_unit_test(carries_cross_block_edges),
        cmocka_unit_test(a_mark_moves_past_the_run_that_it_stands_in),
        cmocka_unit_test(line_ends_are_counted_at_every_length),
        cmocka_unit_test(a_kernel_is_forced_by_name_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
