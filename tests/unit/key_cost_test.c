/* What keys cost is counted here, and not timed. */
#include "fields/columns.h"
#include "record/selector.h"
#include "support/outcome.h"
#include "support/sample.h"
#include "support/unit.h"

typedef struct {
    recut_options *options;
    input input;
    key_list keys;
} setting;

static void open_setting(setting *s, const char *options, const buffer *keys) {
    recut_error err;
    *s = (setting){.options = sample_options(&(sample){.options = options})};
    must(framing_open(s->options, NULL, 0, &s->input.framing, &err));
    must(field_syntax_choose(&s->input.framing, &err));
    must(key_list_parse(text_of(keys), LIST_OF_FIELDS, &s->input.framing, &s->keys, &err));
}

static void close_setting(setting *s) {
    key_list_free(&s->keys);
    buffer_free(&s->input.header);
    framing_close(&s->input.framing);
    recut_options_free(s->options);
}

TEST(a_name_is_compared_with_few_columns_and_in_one_batch_only) {
    enum { COLUMNS = 20000, KEYS = 500, STRIDE = COLUMNS / KEYS, BATCHES = 10 };
    buffer keys = {0};
    for (size_t i = 0; i < KEYS; i++) {
        ADD_FORMATTED(&keys, "%s%s%zu", i > 0 ? "," : "", i % 2 == 0 ? "name" : "NAME", i * STRIDE);
    }
    setting s;
    open_setting(&s, "csv sep=,", &keys);
    s.input.has_header = true;
    for (size_t i = 0; i < COLUMNS; i++) {
        ADD_FORMATTED(&s.input.header, "%sname%zu", i > 0 ? "," : "", i);
    }
    for (size_t i = 0; i < BATCHES; i++) {
        selector fresh = {0};
        must(selector_begin(&fresh, &s.keys, &s.input, &(recut_error){0}));
        for (size_t key = 0; key < KEYS; key++) {
            assert_int_equal(fresh.places.items[key].column, key * STRIDE);
        }
        selector_free(&fresh);
    }
    assert_in_range(s.keys.lookup->comparisons, KEYS, 2 * KEYS);
    close_setting(&s);
    buffer_free(&keys);
}

/* A container is noted each time that it is read, so each must be there once. */
static void assert_read_once(const char *options, const char *opening, const char *middle,
                             const char *closing) {
    enum { LEVELS = 500 };
    buffer key = {0}, record = {0};
    add_repeated(&key, "a/", LEVELS - 1);
    add_text(&key, "b");
    add_repeated(&record, opening, LEVELS);
    add_text(&record, middle);
    add_repeated(&record, closing, LEVELS);
    setting s;
    open_setting(&s, options, &key);
    path_walk walk = {0};
    const framing *f = &s.input.framing;
    recut_error err;
    must(path_walk_begin(&walk, &s.keys.paths, f, &err));
    must(path_walk_run(&walk, f->syntax->root(buffer_slice(&record)), &err));
    buffer scratch = {0};
    slice text;
    must(field_text(f, walk.nodes.items[s.keys.keys.items->number].first, &scratch, &text, &err));
    assert_true(slice_equal(text, slice_of("end")));
    assert_int_equal(ARRAY_COUNT(walk.jumps.spans), 2 * LEVELS - 1 + f->syntax->names_repeat * (LEVELS + 1));
    buffer_free(&scratch);
    path_walk_free(&walk);
    close_setting(&s);
    buffer_free(&key);
    buffer_free(&record);
}

TEST(a_long_key_reads_each_container_once) {
    assert_read_once("xml=a", "<a><c><d/></c>", "<b>end</b>", "</a>");
    assert_read_once("json", "{\"c\":[\"]\"],\"b\":\"end\",\"a\":", "1", "}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_is_compared_with_few_columns_and_in_one_batch_only),
        cmocka_unit_test(a_long_key_reads_each_container_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
