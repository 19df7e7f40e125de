/* What works on many rows or bytes at once, against what takes them one at a time, on every kernel. */
#include "base/utf8.h"
#include "fields/cell_block.h"
#include "fields/columns.h"
#include "reader/read_config.h"
#include "simd/utf8_kernel.h"
#include "support/effort.h"
#include "support/rng.h"
#include "support/unit.h"
#include "table/long_fraction.h"
#include "table/scalar.h"
#include "table/short_datetime.h"

#include <stdio.h>

enum { ROWS = 60 };

static recut_error err;

static void add(buffer *text, const char *piece) {
    assert_int_equal(buffer_append(text, piece, strlen(piece), &err), RECUT_OK);
}

static void add_row(rng *d, size_t width, bool is_tidy, buffer *text) {
    static const char *const tidy[] = {
        "",
        "a",
        "12.5",
        "\"\"",
        "\"a,b\"",
        "\"\"\"\"",
        "\"x\"\"y\r\n\"",
        "NA",
        "\"NA\"",
        "caf\xc3\xa9",
        "a cell that is long enough to lie across the end of a block of bytes"};
    static const char *const odd[] = {"5\" pipe", " \"a\" ", "\"a\"b", "\"", ",", "\\,", "\\N", "\"a\\\"\""};
    for (size_t i = 0; i < width; i++) {
        add(text, i > 0 ? "," : "");
        add(text, !is_tidy && rng_one_in(d, 40) ? RNG_PICK(d, odd) : RNG_PICK(d, tidy));
    }
}

static void check_row(const framing *f, slice row, const cell_block *cells, size_t index) {
    field_list columns = {0};
    buffer scratch = {0};
    assert_int_equal(columns_of_record(f, row, &columns, &err), RECUT_OK);
    assert_int_equal(ARRAY_COUNT(columns), f->columns);
    const bool has_all = cells->width == f->columns;
    assert_true(has_all || cells->width == ARRAY_COUNT(cells->chosen));
    for (size_t i = 0; i < cells->width; i++) {
        const field cell = cell_at(cells, index * cells->width + i);
        const field wanted = columns.items[has_all ? i : cells->chosen.items[i]];
        slice text;
        assert_int_equal(field_text(f, wanted, &scratch, &text, &err), RECUT_OK);
        assert_int_equal(cell.kind, wanted.kind);
        assert_true(slice_equal(cell.raw, text));
        assert_true(cell.raw.data[cell.raw.length] < 0x80);
    }
    buffer_free(&columns.bytes);
    buffer_free(&scratch);
}

static slice row_at(const buffer *text, span at) {
    return (slice){text->data + at.begin, at.end - at.begin};
}

/* CHOSEN has a bit for each column that is. */
static void check_blocks(const framing *f, const buffer *text, const span *spans, unsigned chosen) {
    cell_block cells = {0};
    for (size_t i = 0; i < f->columns; i++) {
        assert_int_equal((chosen >> i & 1) != 0 ? ARRAY_APPEND(cells.chosen, &i, &err) : RECUT_OK, RECUT_OK);
    }
    for (size_t row = 0; row < ROWS; row += max_size(cells.rows, 1)) {
        const size_t fitting =
            cell_block_count_fitting(&cells, f, text->data, spans + row, ROWS - row, f->columns);
        for (size_t i = row; i < row + fitting; i++) {
            assert_int_equal(columns_count(f, row_at(text, spans[i])), f->columns);
        }
        assert_int_equal(cell_block_fill(&cells, f, text->data, spans + row, ROWS - row, f->columns, &err),
                         RECUT_OK);
        assert_int_equal(cells.rows > 0, columns_count(f, row_at(text, spans[row])) == f->columns);
        for (size_t i = 0; i < cells.rows; i++) {
            check_row(f, row_at(text, spans[row + i]), &cells, i);
        }
    }
    cell_block_free(&cells);
}

TEST(a_block_holds_the_columns_of_its_rows) {
    static const char *const dialects[][2] = {
        {"sep", ","}, {"sep", ","}, {"null", "NA"}, {"escape", "\\\\"}, {"quote", ""}};
    static const char *const gaps[] = {"\n", "\r\n", "\n# \"a comment, \n", "\xa9", ",", ""};
    for (size_t trial = 0, trials = trials_for(1500); trial < trials; trial++) {
        rng d = {test_seed() * 1000003 + trial};
        const char *const *dialect = RNG_PICK(&d, dialects);
        recut_options *options = recut_options_new();
        assert_int_equal(recut_options_set(options, "csv", "true", &err), RECUT_OK);
        assert_int_equal(recut_options_set(options, dialect[0], dialect[1], &err), RECUT_OK);
        read_config config;
        assert_int_equal(read_config_open(options, NULL, 0, &config, &err), RECUT_OK);
        framing f = config.framing;
        csv_dialect_set_sep(&f.dialect, slice_of(","));
        const bool chooses = rng_one_in(&d, 4);
        f.columns = 1 + rng_below(&d, chooses ? 24 : 8);
        unsigned chosen = 0;
        for (size_t i = 0; chooses && i < 2; i++) {
            chosen |= 1U << rng_below(&d, f.columns);
        }
        f.dialect.trailing_sep = rng_one_in(&d, 5);
        const bool is_tidy = rng_one_in(&d, 2);
        buffer text = {0};
        span spans[ROWS];
        for (size_t row = 0; row < ROWS; row++) {
            add(&text, is_tidy ? gaps[trial % 2] : RNG_PICK(&d, gaps));
            spans[row].begin = (uint32_t)text.length;
            add_row(&d, f.columns, is_tidy, &text);
            add(&text, f.dialect.trailing_sep && !rng_one_in(&d, 20) ? "," : "");
            spans[row].end = (uint32_t)text.length;
        }
        for (f.isa = 0; f.isa < ISA_COUNT && isa_usable(f.isa); f.isa++) {
            check_blocks(&f, &text, spans, chosen);
        }
        buffer_free(&text);
        read_config_close(&config);
        recut_options_free(options);
    }
}

TEST(utf8_is_judged_alike_in_bulk) {
    static const char *const sound[] = {"a",
                                        "seventeen letters",
                                        "\xc2\x80",
                                        "\xdf\xbf",
                                        "\xe0\xa0\x80",
                                        "\xed\x9f\xbf",
                                        "\xef\xbf\xbf",
                                        "\xf0\x90\x80\x80",
                                        "\xf4\x8f\xbf\xbf"};
    static const uint8_t others[] = {'a',  0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC0, 0xC1,
                                     0xC2, 0xE0, 0xE1, 0xED, 0xF0, 0xF4, 0xF5, 0xFF};
    rng d = {test_seed()};
    buffer text = {0};
    for (size_t trials = trials_for(100000); trials > 0; trials--) {
        text.length = 0;
        const size_t kinds = 2 + rng_below(&d, COUNT_OF(sound) - 1);
        for (size_t pieces = 1 + rng_below(&d, 50); pieces > 0; pieces--) {
            add(&text, sound[rng_below(&d, kinds)]);
        }
        if (rng_one_in(&d, 2)) {
            text.data[rng_below(&d, text.length)] = RNG_PICK(&d, others);
        }
        text.length -= rng_one_in(&d, 4);
        for (isa which = 0; which < ISA_COUNT && isa_usable(which); which++) {
            assert_int_equal(is_all_utf8[which](buffer_slice(&text)), utf8_is_valid(text.data, text.length));
        }
    }
    buffer_free(&text);
}

/* Says whether it was taken. */
static bool check_timestamp(const char *padded) {
    const slice text = slice_of(padded);
    const int32_t days = short_date_days(text.data);
    assert_true(days == NO_DATE || days == iso_date_days((slice){text.data, SHORT_DATE_BYTES}));
    datetime quick;
    datetime exact;
    if (!short_timestamp_scan(text.data, text.length, &quick)) {
        return false;
    }
    assert_true(datetime_parse_iso(text, &exact));
    assert_int_equal(quick.microseconds, exact.microseconds);
    assert_int_equal(quick.has_offset, exact.has_offset);
    assert_false(exact.has_fine_digits);
    return true;
}

TEST(short_timestamps_are_what_the_parser_makes_of_them) {
    static const char *const ends[] = {"", "Z", ".5", ".123456Z", ".1234567", ".", ".Z", "+01:00", "ZZ"};
    rng d = {test_seed()};
    size_t taken = 0;
    const size_t trials = trials_for(200000);
    for (size_t trial = 0; trial < trials; trial++) {
        char text[64] = {0};
        int length =
            snprintf(text, sizeof text, "%04zu-%02zu-%02zu%c%02zu:%02zu:%02zu%s", 1890 + rng_below(&d, 220),
                     rng_below(&d, 14), rng_below(&d, 33), "T "[rng_below(&d, 2)], rng_below(&d, 25),
                     rng_below(&d, 61), rng_below(&d, 61), RNG_PICK(&d, ends));
        if (rng_one_in(&d, 3)) {
            text[rng_below(&d, (size_t)length)] = (char)(1 + rng_below(&d, 255));
        }
        taken += check_timestamp(text);
    }
    assert_true(taken >= trials / 10);
}

TEST(long_fractions_are_what_the_parser_makes_of_them) {
    rng d = {test_seed()};
    size_t taken = 0;
    const size_t trials = trials_for(300000);
    for (size_t trial = 0; trial < trials; trial++) {
        /* Powers of two and their neighbours are where the spacing of doubles changes. */
        const uint64_t bits =
            rng_one_in(&d, 8) ? ((uint64_t)1 << 52) + rng_below(&d, 20) - 10 : rng_word(&d) >> 11;
        const double value = ldexp((double)bits, (int)rng_below(&d, 80) - 75);
        char text[96] = {0};
        const int length = snprintf(text, sizeof text, "%.*g", 12 + (int)rng_below(&d, 10),
                                    rng_one_in(&d, 2) ? value : -value);
        if (rng_one_in(&d, 3)) {
            text[rng_one_in(&d, 2) ? (size_t)length - 1 : rng_below(&d, (size_t)length)] =
                "0123456789.e -"[rng_below(&d, 14)];
        }
        const long_fraction quick = long_fraction_scan((const uint8_t *)text, (size_t)length, '.');
        numeral n = {0};
        double exact = 0;
        if (quick.places > 0) {
            assert_true(numeral_scan(slice_of(text), &plain_marks, &n) && looks_like_float(&n) &&
                        numeral_to_double(&n, &exact));
            assert_memory_equal(&quick.value, &exact, sizeof exact);
            assert_true(quick.value == strtod(text, NULL));
            assert_int_equal(quick.places, n.fraction.length);
            taken++;
        }
    }
    assert_true(taken >= trials / 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_block_holds_the_columns_of_its_rows),
                                       cmocka_unit_test(long_fractions_are_what_the_parser_makes_of_them),
                                       cmocka_unit_test(utf8_is_judged_alike_in_bulk),
                                       cmocka_unit_test(short_timestamps_are_what_the_parser_makes_of_them)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
