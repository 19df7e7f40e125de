/* Tables at size: streams and their batches, input that is read once, rejects and limits. */
#include "support/job_setup.h"
#include "support/rng.h"
#include "support/table_text.h"
#include "table/infer.h"
#include "table/scan.h"

#include <errno.h>

#define SETTINGS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define ADD(text, ...) assert_int_equal(buffer_printf(text, &(recut_error){0}, __VA_ARGS__), RECUT_OK)

static const char *const two_threads[] = {"jobs", "2", NULL};

static int read_buffer(void *context, uint64_t offset, void *bytes, size_t capacity, size_t *length) {
    const buffer *text = context;
    *length = min_size(capacity, text->length - offset);
    memcpy(bytes, text->data + offset, *length);
    return 0;
}

static recut_source *source_of(buffer *text, const char *name, recut_access access) {
    recut_source *source = recut_source_new();
    assert_int_equal(recut_source_add_callback(source, name, read_buffer, text, access, text->length, NULL),
                     RECUT_OK);
    return source;
}

static table_text read_text(buffer *text, const char *name, recut_access access,
                            const char *const *settings) {
    recut_source *source = source_of(text, name, access);
    table_text got = {0};
    table_text_read(source, two_threads, settings, &got);
    recut_source_free(source);
    return got;
}

static struct ArrowArrayStream stream_of(recut_table *table) {
    struct ArrowArrayStream arrow;
    assert_int_equal(recut_table_stream(table, &arrow, NULL), RECUT_OK);
    return arrow;
}

/* Rows of about a kilobyte, numbered from 0. Returns how many. */
static size_t add_long_rows(buffer *text, size_t bytes) {
    size_t count = 0;
    ADD(text, "n,text\n");
    while (text->length < bytes) {
        ADD(text, "%zu,x%01000d\n", count++, 0);
    }
    return count;
}

static size_t count_numbered_rows(struct ArrowArrayStream *arrow) {
    size_t count = 0;
    struct ArrowArray rows;
    while (arrow->get_next(arrow, &rows) == 0 && rows.release != NULL) {
        const int64_t *numbers = rows.children[0]->buffers[1];
        for (int64_t i = 0; i < rows.length; i++) {
            assert_int_equal(numbers[i], count++);
        }
        assert_in_range(rows.length, 1, (TABLE_BATCH_BYTES + MIB) / 1000);
        rows.release(&rows);
    }
    return count;
}

TEST(input_that_is_read_once_is_sampled_and_loses_nothing) {
    buffer text = {0};
    size_t count = add_long_rows(&text, SAMPLE_BYTES);
    ADD(&text, "007,late\n");
    recut_source *source = source_of(&text, "in.csv", RECUT_ACCESS_ONCE);
    recut_table *table = NULL;
    assert_int_equal(recut_table_open(NULL, source, &table, NULL), RECUT_OK);
    struct ArrowArrayStream unread = stream_of(table);
    struct ArrowArrayStream arrow = stream_of(table);
    assert_int_equal(count_numbered_rows(&arrow), count);
    assert_int_equal(recut_table_stream_error(&arrow)->line, count + 2);
    assert_mentions(arrow.get_last_error(&arrow), "column 'n' is int64, and '007' does not fit");
    assert_mentions(arrow.get_last_error(&arrow), "first 32M");
    assert_int_equal(arrow.get_next(&arrow, &(struct ArrowArray){0}), EINVAL);
    assert_int_equal(count_numbered_rows(&unread), 0);
    assert_mentions(unread.get_last_error(&unread), "only once");
    unread.release(&unread);
    arrow.release(&arrow);
    recut_table_close(table);
    recut_source_free(source);

    source = source_of(&text, "in.csv", RECUT_ACCESS_IN_ORDER);
    struct ArrowSchema schema;
    assert_int_equal(recut_table_open(NULL, source, &table, NULL), RECUT_OK);
    assert_int_equal(recut_table_schema(table, &schema, NULL), RECUT_OK);
    assert_string_equal(schema.children[0]->format, "u");
    schema.release(&schema);
    recut_table_close(table);
    recut_source_free(source);
    buffer_free(&text);
}

TEST(streams_and_batches_outlive_what_made_them) {
    buffer text = {0};
    size_t count = add_long_rows(&text, 3 * TABLE_BATCH_BYTES + MIB);
    recut_source *source = source_of(&text, "in.csv", RECUT_ACCESS_RANDOM);
    recut_table *table = NULL;
    assert_int_equal(recut_table_open(NULL, source, &table, NULL), RECUT_OK);
    struct ArrowArrayStream streams[] = {stream_of(table), stream_of(table), stream_of(table)};
    recut_table_close(table);

    struct ArrowArray rows;
    assert_int_equal(streams[0].get_next(&streams[0], &rows), 0);
    assert_int_equal(count_numbered_rows(&streams[1]), count);
    assert_null(recut_table_stream_error(&streams[1]));
    recut_source_cancel(source);
    assert_int_equal(streams[2].get_next(&streams[2], &(struct ArrowArray){0}), ECANCELED);
    recut_source_free(source);
    for (size_t i = 0; i < COUNT_OF(streams); i++) {
        streams[i].release(&streams[i]);
        assert_null(streams[i].release);
    }
    buffer_free(&text);

    struct ArrowArray moved = *rows.children[0];
    rows.children[0]->release = NULL;
    rows.release(&rows);
    assert_true(moved.length > 1000);
    assert_int_equal(((const int64_t *)moved.buffers[1])[moved.length - 1], moved.length - 1);
    moved.release(&moved);
}

/* EXPECTED is the rows as text, and then the word "failed" after a failure. */
static void assert_selection(recut_table *table, const char *const *names, size_t count,
                             const char *expected) {
    recut_table *selected = NULL;
    assert_int_equal(recut_table_select(table, names, count, &selected, NULL), RECUT_OK);
    struct ArrowArrayStream arrow = stream_of(selected);
    recut_table_close(selected);
    struct ArrowSchema schema;
    assert_int_equal(arrow.get_schema(&arrow, &schema), 0);
    assert_int_equal(schema.n_children, count);
    for (size_t i = 0; i < count; i++) {
        assert_string_equal(schema.children[i]->name, names[i]);
    }
    buffer text = {0};
    for (struct ArrowArray rows; arrow.get_next(&arrow, &rows) == 0 && rows.release != NULL;) {
        table_text_add_rows(&schema, &rows, &text);
        rows.release(&rows);
    }
    ADD(&text, "%s", recut_table_stream_error(&arrow) != NULL ? "failed" : "");
    assert_string_equal(text.data, expected);
    buffer_free(&text);
    schema.release(&schema);
    arrow.release(&arrow);
}

static recut_table *table_of(const char *name, const char *text, const char *const *settings) {
    recut_options *options = recut_options_new();
    for (; *settings != NULL; settings += 2) {
        assert_int_equal(recut_options_set(options, settings[0], settings[1], NULL), RECUT_OK);
    }
    recut_source *source = recut_source_new();
    recut_table *table = NULL;
    assert_int_equal(recut_source_add_bytes(source, name, text, strlen(text), NULL), RECUT_OK);
    assert_int_equal(recut_table_open(options, source, &table, NULL), RECUT_OK);
    recut_source_free(source);
    recut_options_free(options);
    return table;
}

TEST(only_selected_columns_are_built_and_checked) {
    static const char *const inputs[][4] = {
        {"in.csv", "a,b,c\n1,1,x\n2,two,y\n3,3,z\n", "quiet", "true"},
        {"in.csv", "c,b,a\nx,1,1\ny,two,2\nz,3,3\n", "fields", "a,b,c"},
        {"in.json",
         "{\"a\":1,\"b\":1,\"c\":\"x\"}{\"c\":\"y\",\"b\":[],\"a\":2}{\"a\":3,\"b\":3,\"c\":\"z\"}", "jobs",
         "1"},
        {"in.xml", "<r><a>1</a><b>1</b><c>x</c></r><r><a>2</a><b>two</b><c>y</c></r><r><a>3</a><c>z</c></r>",
         "xml", "r"}};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        const char *const *in = inputs[i];
        recut_table *table = table_of(
            in[0], in[1], SETTINGS(in[2], in[3], "types", "b:int8", "with", "number", "split-size", "8"));
        assert_selection(table, SETTINGS("c", "number", "a"), 3, "'x',1,1\n'y',2,2\n'z',3,3\n");
        assert_selection(table, SETTINGS("b"), 1, "1\nfailed");
        assert_selection(table, NULL, 0, "\n\n\n");
        recut_table_close(table);
        table = table_of(in[0], in[1], SETTINGS(in[2], in[3], "types", "b:int8", "rejects", "bad"));
        assert_selection(table, SETTINGS("c"), 1, "'x'\n'z'\n");
        recut_table_close(table);
    }
}

TEST(a_selection_offers_only_its_own_columns) {
    recut_table *table = table_of("in.csv", "a,b,c\n1,2,3\n", two_threads);
    recut_table *two = NULL;
    assert_int_equal(recut_table_select(table, SETTINGS("c", "a"), 2, &two, NULL), RECUT_OK);
    recut_table_close(table);
    assert_selection(two, SETTINGS("a"), 1, "1\n");
    static const char *const refused[][2] = {{"a", "b"}, {"a", "a"}, {"a", "A"}};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        assert_int_equal(recut_table_select(two, refused[i], 2, &table, NULL), RECUT_USAGE);
        assert_null(table);
    }
    recut_table_close(two);
}

static size_t bytes_read;

static int read_and_count(void *context, uint64_t offset, void *bytes, size_t capacity, size_t *length) {
    read_buffer(context, offset, bytes, capacity, length);
    bytes_read += *length;
    return 0;
}

TEST(with_all_types_given_only_the_head_is_read) {
    static const char *const settings[][2] = {{"n,text", "n:int64,text:string"},
                                              {NULL, "n:int64,text:string"}};
    buffer text = {0};
    add_long_rows(&text, 4 * MIB);
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        recut_options *options = recut_options_new();
        recut_source *source = recut_source_new();
        recut_table *table = NULL;
        bytes_read = 0;
        assert_true(settings[i][0] == NULL ||
                    recut_options_set(options, "fields", settings[i][0], NULL) == RECUT_OK);
        assert_int_equal(recut_options_set(options, "types", settings[i][1], NULL), RECUT_OK);
        assert_int_equal(recut_source_add_callback(source, "in.csv", read_and_count, &text,
                                                   RECUT_ACCESS_IN_ORDER, 0, NULL),
                         RECUT_OK);
        assert_int_equal(recut_table_open(options, source, &table, NULL), RECUT_OK);
        assert_in_range(bytes_read, 1, MIB);
        recut_table_close(table);
        recut_source_free(source);
        recut_options_free(options);
    }
    buffer_free(&text);
}

TEST(misfits_and_damage_are_set_aside_in_order) {
    static const char *const records[] = {"{\"a\":%zu,\"l\":[\"x\"]}\n",
                                          "{\"l\":[\"y\",\"z\"],\"a\":%zu.5}\n", "{\"a\":%zu,,}\n"};
    static const char *const split_sizes[] = {"50", "1000", "1M"};
    buffer text = {0};
    buffer rows = {0};
    ARRAY_OF(size_t) bad_lines = {0};
    rng random = {14};
    for (size_t line = 1; line <= 3000; line++) {
        size_t kind = line % 2 == 1 ? 0 : rng_below(&random, COUNT_OF(records));
        const char *number = strstr(records[kind], "%zu");
        ADD(&text, "%.*s%zu%s", (int)(number - records[kind]), records[kind], line, number + 3);
        if (kind == 0) {
            ADD(&rows, "%zu,['x']\n", line);
        } else {
            assert_int_equal(ARRAY_APPEND(bad_lines, &line, &(recut_error){0}), RECUT_OK);
        }
    }
    for (size_t i = 0; i < COUNT_OF(split_sizes); i++) {
        table_text got =
            read_text(&text, "in.json", RECUT_ACCESS_RANDOM,
                      SETTINGS("types", "a:int64", "rejects", "bad", "split-size", split_sizes[i]));
        assert_int_equal(got.failure.code, RECUT_OK);
        assert_string_equal(got.rows.data, rows.data);
        assert_int_equal(strtoul((const char *)got.warnings.data, NULL, 10), ARRAY_COUNT(bad_lines));
        buffer rejects = {0};
        append_file(&rejects, "bad");
        ADD(&rejects, "%s", "");
        char *at = (char *)rejects.data;
        for (size_t bad = 0; bad < ARRAY_COUNT(bad_lines); bad++) {
            assert_non_null(at = strstr(at, "\"line\":"));
            assert_int_equal(strtoul(at + strlen("\"line\":"), &at, 10), bad_lines.items[bad]);
        }
        buffer_free(&rejects);
        table_text_free(&got);
    }
    buffer_free(&text);
    buffer_free(&rows);
    buffer_free(&bad_lines.bytes);
}

/* Most values keep to the kind that their key suggests, so that structs and lists survive for a while. */
static void add_random_value(buffer *text, rng *random, size_t kind, size_t depth) {
    static const char *const scalars[] = {"1", "2.5", "true", "\"s\"", "null"};
    kind = rng_one_in(random, 60) ? rng_below(random, 7) : kind % 7;
    if (kind < COUNT_OF(scalars) || depth == 4) {
        ADD(text, "%s", scalars[kind % COUNT_OF(scalars)]);
        return;
    }
    ADD(text, "%s", kind == 5 ? "[" : "{");
    for (size_t i = 0, count = rng_below(random, 4), key = rng_below(random, 9); i < count; i++, key += 2) {
        ADD(text, "%s", i > 0 ? "," : "");
        if (kind == 6) {
            ADD(text, "\"k%zu\":", key);
        }
        add_random_value(text, random, kind == 6 ? key + depth : 6 - depth % 2 * 6, depth + 1);
    }
    ADD(text, "%s", kind == 5 ? "]" : "}");
}

TEST(random_json_gives_one_table_at_any_split) {
    static const char *const split_sizes[] = {"16", "100", "700"};
    for (uint64_t seed = 0; seed < 40; seed++) {
        rng random = {seed};
        buffer text = {0};
        for (size_t i = 0; i < 150; i++) {
            ADD(&text, "{\"c%zu\":", rng_below(&random, 4));
            add_random_value(&text, &random, 6, 0);
            ADD(&text, "}\n");
        }
        table_text alone = read_text(&text, "in.json", RECUT_ACCESS_RANDOM, SETTINGS("jobs", "1"));
        assert_int_equal(alone.failure.code, RECUT_OK);
        for (size_t i = 0; i < COUNT_OF(split_sizes); i++) {
            table_text got = read_text(&text, "in.json", RECUT_ACCESS_RANDOM,
                                       SETTINGS("jobs", "3", "split-size", split_sizes[i]));
            assert_string_equal(got.schema.data, alone.schema.data);
            assert_string_equal(got.rows.data, alone.rows.data);
            table_text_free(&got);
        }
        table_text_free(&alone);
        buffer_free(&text);
    }
}

static void add_keys(buffer *text, size_t first, size_t count) {
    for (size_t i = 0; i < count; i++) {
        ADD(text, "%s\"k%zu\":1", i == 0 ? "{" : ",", first + i);
    }
    ADD(text, "}");
}

TEST(an_object_with_over_a_thousand_keys_is_a_map) {
    for (size_t count = MOST_KEYS; count <= MOST_KEYS + 1; count++) {
        buffer text = {0};
        for (size_t i = 0; i < count; i++) {
            ADD(&text, "{\"m\":{\"k%zu\":1}}\n", i);
        }
        table_text got = read_text(&text, "in.json", RECUT_ACCESS_RANDOM, SETTINGS("split-size", "999"));
        assert_mentions((const char *)got.schema.data,
                        count == MOST_KEYS ? "k998:l,k999:l>" : "m:+m<entries:+s<key:u,value:l>>");
        table_text_free(&got);
        buffer_free(&text);
    }
}

/* The columns would be few again after the last record, which a sequential reading never reaches. */
TEST(too_many_columns_are_refused_at_the_same_record) {
    static const char *const split_sizes[] = {"3000", "30000", "1M"};
    buffer text = {0};
    for (size_t i = 0; i < 40; i++) {
        ADD(&text, "{\"a\":{\"b%zu\":", i);
        add_keys(&text, 0, MOST_KEYS);
        ADD(&text, "}}\n");
    }
    ADD(&text, "{\"a\":1}\n");
    for (size_t i = 0; i < COUNT_OF(split_sizes); i++) {
        table_text got =
            read_text(&text, "in.json", RECUT_ACCESS_RANDOM, SETTINGS("split-size", split_sizes[i]));
        assert_int_equal(got.failure.code, RECUT_LIMIT);
        assert_int_equal(got.failure.line, MOST_COLUMNS / (MOST_KEYS + 1) + 1);
        assert_mentions(got.failure.text, "--fields");
        table_text_free(&got);
    }
    table_text got = read_text(&text, "in.json", RECUT_ACCESS_RANDOM, SETTINGS("types", "a:source"));
    assert_int_equal(got.failure.code, RECUT_OK);
    table_text_free(&got);
    buffer_free(&text);
}

TEST(a_short_record_cannot_take_any_amount_of_memory) {
    buffer text = {0};
    ADD(&text, "{\"l\":[");
    add_keys(&text, 0, MOST_KEYS);
    for (size_t i = 0; i < 100000; i++) {
        ADD(&text, ",{}");
    }
    ADD(&text, "]}");
    table_text got = read_text(&text, "in.json", RECUT_ACCESS_RANDOM, two_threads);
    assert_int_equal(got.failure.code, RECUT_BAD_RECORD);
    assert_mentions(got.failure.text, "column 'l' would take");
    table_text_free(&got);
    buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(input_that_is_read_once_is_sampled_and_loses_nothing),
        cmocka_unit_test(streams_and_batches_outlive_what_made_them),
        cmocka_unit_test(with_all_types_given_only_the_head_is_read),
        IN_A_FOLDER(only_selected_columns_are_built_and_checked),
        cmocka_unit_test(a_selection_offers_only_its_own_columns),
        IN_A_FOLDER(misfits_and_damage_are_set_aside_in_order),
        cmocka_unit_test(random_json_gives_one_table_at_any_split),
        cmocka_unit_test(an_object_with_over_a_thousand_keys_is_a_map),
        cmocka_unit_test(too_many_columns_are_refused_at_the_same_record),
        cmocka_unit_test(a_short_record_cannot_take_any_amount_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
