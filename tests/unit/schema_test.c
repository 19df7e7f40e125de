/* Schema files and heads through the C API. The Python tests have the rules. */
#include "base/os.h"
#include "support/table_text.h"
#include "support/unit.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>

static const char schema[] = "recut schema 1\n"
                             "with = \"line\"\n"
                             "date-format = \"%d.%m.%y\"\n"
                             "\"a #\": int8\n"
                             "day: date32\n"
                             "more: list<struct>\n"
                             "  b: map<string,bool>\n"
                             "  ...\n";

static atomic_long allocations_until_failure;

static int fail_allocation(os_call kind) {
    return kind == OS_ALLOCATE && --allocations_until_failure == 0 ? ENOMEM : 0;
}

static recut_status read_rows(recut_table *table, buffer *text) {
    struct ArrowSchema columns;
    struct ArrowArrayStream stream;
    TRY(recut_table_schema(table, &columns, NULL));
    recut_status status = recut_table_stream(table, &stream, NULL);
    if (status == RECUT_OK) {
        struct ArrowArray rows = {0};
        struct ArrowArray more = {0};
        const bool has_ended = stream.get_next(&stream, &rows) == 0 && stream.get_next(&stream, &more) == 0;
        os_fault_hook = NULL; /* or it would strike the test's own text */
        assert_null(more.release);
        status = has_ended ? RECUT_OK : recut_table_stream_error(&stream)->code;
        if (rows.release != NULL) {
            table_text_add_rows(&columns, &rows, text);
            rows.release(&rows);
        }
        stream.release(&stream);
    }
    columns.release(&columns);
    return status;
}

static recut_status read_head(const recut_options *options, recut_source *source, char **printed,
                              buffer *rows) {
    recut_table *table = NULL;
    recut_table *head = NULL;
    TRY(recut_table_open(options, source, &table, NULL));
    recut_status status = recut_table_head(table, 1, &head, NULL);
    recut_table_close(table);
    status = status == RECUT_OK ? recut_table_schema_text(head, printed, NULL) : status;
    status = status == RECUT_OK ? read_rows(head, rows) : status;
    recut_table_close(head);
    return status;
}

/* Leaks are found when this runs under AddressSanitizer. */
TEST(a_schema_and_a_head_survive_the_failure_of_any_allocation) {
    static const char content[] = "DAY,a #\n02.01.70,7\n03.01.70,8\nno day,9\n";
    recut_options *options = recut_options_new();
    recut_source *source = recut_source_new();
    assert_int_equal(recut_options_set(options, "schema", schema, NULL), RECUT_OK);
    assert_int_equal(recut_options_set(options, "jobs", "1", NULL), RECUT_OK);
    assert_int_equal(recut_source_add_bytes(source, "in.csv", content, strlen(content), NULL), RECUT_OK);
    long number = 0;
    do {
        char *printed = NULL;
        buffer rows = {0};
        allocations_until_failure = ++number;
        os_fault_hook = fail_allocation;
        const recut_status status = read_head(options, source, &printed, &rows);
        os_fault_hook = NULL;
        if (status != RECUT_NO_MEMORY || allocations_until_failure > 0) {
            assert_int_equal(status, RECUT_OK);
            assert_string_equal(printed, schema);
            assert_non_null(rows.data);
            assert_string_equal(rows.data, "2,7,1,null\n");
        }
        free(printed);
        buffer_free(&rows);
    } while (allocations_until_failure <= 0);
    assert_true(number > 20);
    recut_source_free(source);
    recut_options_free(options);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_schema_and_a_head_survive_the_failure_of_any_allocation)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
