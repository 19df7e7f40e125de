/* The forms that copy or rewrite whole records, on every kernel, against byte-at-a-time versions. */
#include "support/kernels.h"
#include "support/rng.h"
#include "support/unit.h"

#include "base/json_text.h"
#include "fields/columns.h"
#include "fields/one_line.h"
#include "record/form.h"

enum { ROUNDS = 300, MOST_RECORDS = 12 };

static recut_error err;

static void put(buffer *b, const void *bytes, size_t length) {
    assert_int_equal(buffer_append(b, bytes, length, &err), RECUT_OK);
}

static void put_text(buffer *b, const char *text) {
    put(b, text, strlen(text));
}

static void put_pieces(rng *d, const char *const *pieces, size_t piece_count, size_t most, buffer *b) {
    for (size_t n = rng_below(d, most); n > 0; n--) {
        put_text(b, pieces[rng_below(d, piece_count)]);
    }
}

#define PUT_PIECES(d, pieces, most, b) put_pieces(d, pieces, COUNT_OF(pieces), most, b)

static void make_text(rng *d, buffer *b) {
    static const char *const pieces[] = {"\r", "\r\n", "\n", "\\",
                                         "\t", "\x8a", "L",  "a longer stretch of text"};
    size_t skipped = rng_one_in(d, 3) ? 0 : 2; /* so that some batches hold no CR */
    put_pieces(d, pieces + skipped, COUNT_OF(pieces) - skipped, rng_one_in(d, 3) ? 400 : 8, b);
}

static void make_json(rng *d, buffer *b) {
    static const char *const spaces[] = {" ", "\t", "\r\n", "\n        "};
    static const char *const characters[] = {" ", "\\\\", "\\\"", "\\\\\\\"", "é", "\x7f", "some words, ]"};
    put_text(b, "[");
    for (size_t n = rng_below(d, 6); n > 0; n--) {
        PUT_PIECES(d, spaces, 3, b);
        put_text(b, "\"");
        PUT_PIECES(d, characters, rng_one_in(d, 3) ? 600 : 4, b);
        put_text(b, "\",");
    }
    put_text(b, "0]");
}

typedef void rewriting(slice record, const char *join, buffer *out);

static void unchanged(slice record, const char *join, buffer *out) {
    (void)join;
    put(out, record.data, record.length);
}

static void compacted(slice record, const char *join, buffer *out) {
    (void)join;
    bool in_string = false;
    for (size_t i = 0; i < record.length; i++) {
        uint8_t byte = record.data[i];
        in_string ^= byte == '"';
        put(out, &byte, in_string || strchr(" \t\r\n", byte) == NULL);
        if (byte == '\\') {
            put(out, &record.data[++i], 1);
        }
    }
}

static void on_one_line(slice record, const char *join, buffer *out) {
    for (size_t i = 0; i < record.length; i++) {
        uint8_t byte = record.data[i];
        if (join != NULL && is_line_end(byte)) {
            put_text(out, byte == '\n' && i > 0 && record.data[i - 1] == '\r' ? "" : join);
        } else if (is_line_end(byte)) {
            put_text(out, byte == '\n' ? "\\n" : "\\r");
        } else if (join == NULL && byte == '\\') {
            put_text(out, "\\\\");
        } else {
            put(out, &byte, 1);
        }
    }
}

typedef struct {
    const framing_type *type;
    form_kind kind;
    const char *join, *delimiter;
    rewriting *reference;
} form_case;

static void check_one_batch(const form_case *c, const form *f, const input *in, rng *d) {
    const char *const gaps[] = {
        "", ",\n \"\\", "\r", "\n", c->delimiter != NULL ? c->delimiter : "\n", "0123456789!"};
    buffer bytes = {0}, expected = {0}, out = {0};
    span spans[MOST_RECORDS];
    size_t expected_ends[MOST_RECORDS];
    size_t count = 1 + rng_below(d, MOST_RECORDS);
    size_t from = rng_below(d, count);
    put_text(&out, "earlier");
    put_text(&expected, "earlier");
    for (size_t i = 0; i < count; i++) {
        put_text(&bytes, RNG_PICK(d, gaps));
        spans[i].begin = (uint32_t)bytes.length;
        (c->type == &framing_json ? make_json : make_text)(d, &bytes);
        spans[i].end = (uint32_t)bytes.length;
    }
    const batch b = {
        .input = in, .bytes = bytes.data, .length = bytes.length, .spans = spans, .count = count};
    memset(bytes.data + bytes.length, '\n', BUFFER_PADDING);
    for (size_t i = from; i < count; i++) {
        c->reference(batch_record(&b, i), c->join, &expected);
        put_text(&expected, c->kind == FORM_RAW && c->delimiter != NULL ? c->delimiter : "\n");
        expected_ends[i - from] = expected.length;
    }
    for (size_t next = from, to = count; next < count; next = to, to = count) {
        assert_int_equal(form_append(f, &b, next, &to, &out, &err), RECUT_OK);
    }
    assert_in_range(out.length, 0, out.capacity);
    assert_int_equal(out.length, expected.length);
    assert_memory_equal(out.data, expected.data, out.length);
    formatted_records each = {0};
    for (size_t i = 0, begin = strlen("earlier"); i < count - from; begin = expected_ends[i++]) {
        assert_int_equal(form_format_as_needed(f, &b, from, from + i, count, &each, &err), RECUT_OK);
        assert_true(slice_equal(formatted_with_terminator(&each, from + i),
                                (slice){expected.data + begin, expected_ends[i] - begin}));
    }
    buffer_free(&bytes);
    buffer_free(&expected);
    buffer_free(&out);
    formatted_records_free(&each);
}

static void check(form_case c) {
    recut_options *options = recut_options_new();
    assert_true(c.join == NULL || recut_options_set(options, "join", c.join, &err) == RECUT_OK);
    assert_true(c.delimiter == NULL ||
                recut_options_set(options, "record-delimiter", c.delimiter, &err) == RECUT_OK);
    const kernel_list *kernels = kernels_under_test();
    for (size_t k = 0; k < kernels->count; k++) {
        input in = {.framing = {.type = c.type,
                                .options = options,
                                .isa = kernels->each[k],
                                .is_single_line = c.type == &framing_lines}};
        form f;
        rng d = {1};
        assert_int_equal(field_syntax_choose(&in.framing, &err), RECUT_OK);
        assert_int_equal(form_open(&in.framing, c.kind, &f, &err), RECUT_OK);
        for (size_t round = 0; round < ROUNDS; round++) {
            check_one_batch(&c, &f, &in, &d);
        }
    }
    recut_options_free(options);
}

TEST(json_loses_only_the_whitespace_outside_strings) {
    check((form_case){&framing_json, FORM_LINE, .reference = compacted});
    check((form_case){&framing_json, FORM_JSON, .reference = compacted});
    check((form_case){&framing_json, FORM_LINE, .join = "", .reference = compacted});
}

TEST(line_escapes_backslashes_and_line_ends) {
    check((form_case){&framing_delimited, FORM_LINE, .delimiter = "|", .reference = on_one_line});
}

TEST(a_single_line_is_untouched) {
    check((form_case){&framing_lines, FORM_LINE, .reference = unchanged});
}

TEST(join_replaces_each_line_end) {
    const char *const joins[] = {"", " ", ", ", "8 bytes.", "longer than any word is"};
    for (size_t i = 0; i < COUNT_OF(joins); i++) {
        check((form_case){&framing_delimited, FORM_LINE, .join = joins[i], .reference = on_one_line});
    }
}

TEST(raw_puts_the_delimiter_after_each_record_whatever_lay_between) {
    const char *const delimiters[] = {NULL, "|-|\n", "8 bytes.", "0123456789?"};
    for (size_t i = 0; i < COUNT_OF(delimiters); i++) {
        check((form_case){&framing_delimited, FORM_RAW, .delimiter = delimiters[i], .reference = unchanged});
    }
}

TEST(one_text_is_put_on_one_line) {
    buffer json = {0}, out = {0};
    put_text(&json, "{ \"a b\" :\n1 }");
    assert_int_equal(append_compact_json(kernels_under_test()->each[0], buffer_slice(&json), &out, &err),
                     RECUT_OK);
    assert_int_equal(append_escaped_column(slice_of("\t\\\r\nx"), &out, &err), RECUT_OK);
    assert_true(slice_equal(buffer_slice(&out), slice_of("{\"a b\":1}\\t\\\\\\r\\nx")));
    buffer_free(&json);
    buffer_free(&out);
}

TEST(a_json_string_escapes_what_it_must_at_every_place) {
    static const char *const pairs[][2] = {{"\"", "\\\""},      {"\\", "\\\\"}, {"\n", "\\n"},
                                           {"\x1f", "\\u001f"}, {" ", " "},     {"\x7f", "\x7f"},
                                           {"é", "é"}};
    for (size_t p = 0; p < COUNT_OF(pairs); p++) {
        for (int place = 4080; place < 4110; place++) {
            buffer text = {0}, expected = {0}, out = {0};
            assert_int_equal(buffer_printf(&text, &err, "%0*d%s and so on", place, 0, pairs[p][0]), RECUT_OK);
            assert_int_equal(buffer_printf(&expected, &err, "\"%0*d%s and so on\"", place, 0, pairs[p][1]),
                             RECUT_OK);
            assert_int_equal(json_append_string(&out, buffer_slice(&text), &err), RECUT_OK);
            assert_true(slice_equal(buffer_slice(&out), buffer_slice(&expected)));
            buffer_free(&text);
            buffer_free(&expected);
            buffer_free(&out);
        }
    }
}

/* The kernel has shortcuts of its own, which must agree with the dialect's reading of any row. */
static void check_fields(const framing *f, slice row) {
    buffer scratch = {0};
    field_list columns = {0};
    assert_int_equal(columns_of_record(f, row, &columns, &err), RECUT_OK);
    size_t count = 0;
    for (csv_field read = {.ending = CSV_AT_SEP}; read.ending == CSV_AT_SEP; count++) {
        size_t at = read.next;
        uint8_t expected[1024];
        slice value;
        read = csv_read_field(&f->dialect, row, at, true);
        size_t length = csv_field_value(&f->dialect, (slice){row.data + at, read.end - at}, expected);
        assert_true(count < ARRAY_COUNT(columns));
        assert_int_equal(field_text(f, columns.items[count], &scratch, &value, &err), RECUT_OK);
        assert_true(slice_equal(value, (slice){expected, length}));
    }
    assert_int_equal(ARRAY_COUNT(columns), count);
    assert_int_equal(columns_count(f, row), count);
    buffer_free(&columns.bytes);
    buffer_free(&scratch);
}

TEST(fields_are_those_of_the_dialect) {
    static const char *const pieces[] = {",",
                                         ",",
                                         "\"",
                                         "\"",
                                         " ",
                                         "\\",
                                         "ab",
                                         ",\"a,\"\"\",",
                                         "text that takes a row over the edge of a block, or nearly"};
    static const char *const seps[] = {",", " ", ",,"};
    const kernel_list *kernels = kernels_under_test();
    const recut_options options = {0};
    rng d = {2};
    for (size_t round = 0; round < 40000; round++) {
        framing f = {.type = &framing_csv,
                     .syntax = &syntax_separated,
                     .options = &options,
                     .isa = kernels->each[round % kernels->count],
                     .dialect = {.quote = rng_one_in(&d, 5) ? CSV_NONE : '"',
                                 .escape = rng_one_in(&d, 5) ? '\\' : CSV_NONE}};
        csv_dialect_set_sep(&f.dialect, slice_of(RNG_PICK(&d, seps)));
        buffer row = {0};
        put_text(&row, "");
        PUT_PIECES(&d, pieces, 12, &row);
        check_fields(&f, buffer_slice(&row));
        buffer_free(&row);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_loses_only_the_whitespace_outside_strings),
        cmocka_unit_test(line_escapes_backslashes_and_line_ends),
        cmocka_unit_test(a_single_line_is_untouched),
        cmocka_unit_test(join_replaces_each_line_end),
        cmocka_unit_test(raw_puts_the_delimiter_after_each_record_whatever_lay_between),
        cmocka_unit_test(one_text_is_put_on_one_line),
        cmocka_unit_test(a_json_string_escapes_what_it_must_at_every_place),
        cmocka_unit_test(fields_are_those_of_the_dialect),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
