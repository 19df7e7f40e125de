/* Input of awkward shapes gives a table or a refusal, within the memory that the manual promises. */
#include "support/effort.h"
#include "support/job_setup.h"
#include "table/arrow_export.h"

#include <recut/table.h>
#include <sys/resource.h>
#include <sys/wait.h>

static void put_keys(FILE *out, size_t count) {
    for (size_t i = 0; i < count; i++) {
        fprintf(out, "%s\"k%zu\":1", i == 0 ? "{" : ",", i);
    }
    fputs("}\n", out);
}

static void put_repeated(FILE *out, const char *text, size_t count) {
    for (size_t i = 0; i < count; i++) {
        fputs(text, out);
    }
}

static void a_million_columns(FILE *out) {
    put_keys(out, 1000000);
}

static void a_million_nested_keys(FILE *out) {
    for (size_t i = 0; i < 1000000; i++) {
        fprintf(out, "{\"a\":{\"k%zu\":1}}\n", i);
    }
}

static void wide_and_sparse(FILE *out) {
    put_keys(out, 10000);
    for (size_t i = 0; i < 5000; i++) {
        fprintf(out, "{\"k%zu\":1}\n", i * 7 % 10000);
    }
}

static void sparse(FILE *out) {
    put_keys(out, 1000);
    put_repeated(out, "{\"k999\":1}\n", 60000);
}

static void wide_rows(FILE *out) {
    for (size_t i = 0; i < 30000; i++) {
        fprintf(out, "c%zu%c", i, i < 29999 ? ',' : '\n');
    }
    for (size_t row = 0; row < 100; row++) {
        put_repeated(out, "1,", 29999);
        fputs("2\n", out);
    }
}

/* Each item takes room for all 900 members. */
static void put_lists(FILE *out, size_t records, size_t items) {
    for (size_t i = 0; i < records * items; i++) {
        fprintf(out, "%s{\"k%zu\":1}%s", i % items == 0 ? "{\"a\":[" : ",", i * 7 % 900,
                (i + 1) % items == 0 ? "]}\n" : "");
    }
}

static void lists_of_sparse_objects(FILE *out) {
    put_lists(out, 36, 5000);
}

static void a_row_of_millions(FILE *out) {
    fputs("a,b\n", out);
    put_repeated(out, "1,2\n", 20000);
    put_repeated(out, ",,,,,,,,,,", 1200000);
}

static void a_header_of_millions(FILE *out) {
    put_repeated(out, "a,b,c,d,e,", 800000);
    fputs("f\n", out);
}

static void deep_json(FILE *out) {
    put_repeated(out, "{\"a\":", 1024);
    fputs("1", out);
    put_repeated(out, "}", 1024);
}

static void deep_xml(FILE *out) {
    fputs("<r>", out);
    put_repeated(out, "<a/><a>", 1022);
    put_repeated(out, "</a>", 1022);
    fputs("</r>", out);
}

static const struct {
    void (*write)(FILE *out);
    const char *option, *value;
    int64_t rows; /* negative for a refusal */
} shapes[] = {
    {wide_and_sparse, "json", "true", 5001},
    {a_million_columns, "json", "true", -1},
    {a_million_nested_keys, "json", "true", 1000000},
    {sparse, "json", "true", 60001},
    {wide_rows, "csv", "true", 100},
    {lists_of_sparse_objects, "json-values", "true", 36},
    {a_row_of_millions, "csv", "true", 20000},
    {a_header_of_millions, "csv", "true", -1},
    {deep_json, "json", "true", 1},
    {deep_xml, "xml", "r", 1},
};

/* It runs in a child, which frees nothing. */
static bool reads_as_wanted(size_t shape) {
    recut_options *options = recut_options_new();
    recut_source *source = recut_source_new();
    recut_table *table = NULL;
    recut_options_set(options, shapes[shape].option, shapes[shape].value, NULL);
    recut_options_set(options, "jobs", "16", NULL);
    recut_source_add_path(source, "in", NULL);
    recut_status status = recut_table_open(options, source, &table, NULL);
    struct ArrowArrayStream rows;
    if (status != RECUT_OK || recut_table_stream(table, &rows, NULL) != RECUT_OK) {
        return status == RECUT_LIMIT && shapes[shape].rows < 0;
    }
    int64_t count = 0;
    for (struct ArrowArray next; rows.get_next(&rows, &next) == 0 && next.release != NULL;
         next.release(&next)) {
        count += next.length;
    }
    return count == shapes[shape].rows;
}

TEST(awkward_shapes_take_bounded_memory) {
    for (size_t shape = 0; shape < COUNT_OF(shapes); shape += test_stride()) {
        FILE *out = fopen("in", "w");
        assert_non_null(out);
        shapes[shape].write(out);
        assert_int_equal(fclose(out), 0);
        pid_t child = fork();
        if (child == 0) {
            _exit(reads_as_wanted(shape) ? 0 : 1);
        }
        int status = 0;
        struct rusage usage;
        assert_int_equal(wait4(child, &status, 0, &usage), child);
        print_message("shape %zu: %ldM\n", shape, usage.ru_maxrss / 1024);
        assert_int_equal(status, 0);
        /* A sanitizer's own memory would count. */
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
        assert_in_range(usage.ru_maxrss, 1, 256 * KIB);
#endif
    }
}

/* Real input would take gigabytes, so the column only claims that length. */
TEST(text_beyond_arrows_offsets_is_refused) {
    const data_type string = {.kind = TYPE_STRING};
    column c = {0};
    struct ArrowArray array;
    recut_error failure;
    assert_int_equal(column_init(&c, &string, &failure), RECUT_OK);
    assert_int_equal(buffer_reserve(&c.text, 1, &failure), RECUT_OK);
    c.text.length = c.text.capacity = 2 * GIB;
    assert_int_equal(arrow_export_column(&c, NULL, 1, NULL, &array, &failure), RECUT_LIMIT);
    assert_null(array.release);
    column_free(&c);
}

int main(void) {
    const struct CMUnitTest tests[] = {IN_A_FOLDER(awkward_shapes_take_bounded_memory),
                                       cmocka_unit_test(text_beyond_arrows_offsets_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
