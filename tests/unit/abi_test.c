/* What released programs have compiled in. No number here may change. */
#include <recut/batch.h>
#include <recut/inspect.h>
#include <recut/recut.h>
#include <recut/table.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define assert_member(type, member, offset, size)                                                            \
    do {                                                                                                     \
        assert_int_equal(offsetof(type, member), offset);                                                    \
        assert_int_equal(sizeof(((type *)NULL)->member), size);                                              \
    } while (0)

static void statuses_keep_their_values(void **state) {
    (void)state;
    assert_int_equal(sizeof(recut_status), 4);
    assert_int_equal(RECUT_OK, 0);
    assert_int_equal(RECUT_END, 1);
    assert_int_equal(RECUT_USAGE, 2);
    assert_int_equal(RECUT_IO, 3);
    assert_int_equal(RECUT_NO_MEMORY, 4);
    assert_int_equal(RECUT_BAD_RECORD, 5);
    assert_int_equal(RECUT_LIMIT, 6);
    assert_int_equal(RECUT_TASK, 7);
    assert_int_equal(RECUT_CANCELLED, 8);
}

/* Callers allocate it, so it cannot even grow. */
static void an_error_keeps_its_layout(void **state) {
    (void)state;
    assert_member(recut_error, code, 0, 4);
    assert_member(recut_error, os_errno, 4, 4);
    assert_member(recut_error, offset, 8, 8);
    assert_member(recut_error, line, 16, 8);
    assert_member(recut_error, text, 24, 4072);
    assert_int_equal(sizeof(recut_error), 4096);
    assert_int_equal(_Alignof(recut_error), 8);
}

/* It is returned by value. */
static void a_diagnostic_keeps_its_layout(void **state) {
    (void)state;
    assert_member(recut_diagnostic, code, 0, 8);
    assert_member(recut_diagnostic, severity, 8, 4);
    assert_member(recut_diagnostic, option, 16, 8);
    assert_member(recut_diagnostic, file, 24, 8);
    assert_member(recut_diagnostic, offset, 32, 8);
    assert_member(recut_diagnostic, line, 40, 8);
    assert_member(recut_diagnostic, text, 48, 8);
    assert_int_equal(sizeof(recut_diagnostic), 56);
    assert_int_equal(RECUT_NOTE, 0);
    assert_int_equal(RECUT_WARNING, 1);
    assert_int_equal(RECUT_ERROR, 2);
    assert_int_equal(RECUT_SPELL_FLAGS, 0);
    assert_int_equal(RECUT_SPELL_KEYWORDS, 1);
    assert_int_equal(RECUT_SPELL_PROPERTIES, 2);
    assert_int_equal(RECUT_SPELL_SPARK, 3);
}

/* The library allocates this and those below, so a member may be added at the end, and the size raised. */
static void a_record_keeps_its_layout(void **state) {
    (void)state;
    assert_member(recut_record, bytes, 0, 8);
    assert_member(recut_record, length, 8, 8);
    assert_member(recut_record, file, 16, 8);
    assert_member(recut_record, offset, 24, 8);
    assert_member(recut_record, number, 32, 8);
    assert_member(recut_record, line, 40, 8);
    assert_int_equal(sizeof(recut_record), 48);
}

static void batches_inspections_and_kinds_of_access_stay_as_they_are(void **state) {
    (void)state;
    assert_member(recut_batch, count, 8, 8);
    assert_member(recut_batch, file, 16, 8);
    assert_member(recut_batch, framing, 24, 8);
    assert_member(recut_batch, header, 32, 8);
    assert_member(recut_batch, header_length, 40, 8);
    assert_int_equal(sizeof(recut_batch), 48);
    assert_int_equal(offsetof(recut_batch, records), 0);
    assert_int_equal(offsetof(recut_inspection, json), 0);
    assert_int_equal(offsetof(recut_inspection, options), 8);
    assert_int_equal(sizeof(recut_inspection), 16);
    assert_int_equal(sizeof(recut_access), 4);
    assert_int_equal(RECUT_ACCESS_ONCE, 0);
    assert_int_equal(RECUT_ACCESS_IN_ORDER, 1);
    assert_int_equal(RECUT_ACCESS_RANDOM, 2);
}

#define assert_type(function, type) assert_true(__builtin_types_compatible_p(__typeof__(function), type))

static void sources_and_their_readers_keep_their_signatures(void **state) {
    (void)state;
    assert_type(recut_source_new, recut_source * (void));
    assert_type(recut_source_free, void(recut_source *));
    assert_type(recut_source_add_path, recut_status(recut_source *, const char *, recut_error *));
    assert_type(recut_source_add_bytes,
                recut_status(recut_source *, const char *, const void *, size_t, recut_error *));
    assert_type(recut_read_function, int(void *, uint64_t, void *, size_t, size_t *));
    assert_type(recut_source_add_callback, recut_status(recut_source *, const char *, recut_read_function *,
                                                        void *, recut_access, uint64_t, recut_error *));
    assert_type(recut_source_cancel, void(recut_source *));
    assert_type(recut_batch_reader_open,
                recut_status(const recut_options *, recut_source *, recut_batch_reader **, recut_error *));
    assert_type(recut_batch_reader_next,
                recut_status(recut_batch_reader *, const recut_batch **, recut_error *));
    assert_type(recut_batch_reader_close, void(recut_batch_reader *));
    assert_type(recut_inspect,
                recut_status(const recut_options *, recut_source *, recut_inspection **, recut_error *));
    assert_type(recut_inspection_free, void(recut_inspection *));
    assert_type(recut_source_set_directory, recut_status(recut_source *, const char *, recut_error *));
    assert_type(recut_table_open,
                recut_status(const recut_options *, recut_source *, recut_table **, recut_error *));
    assert_type(recut_write_parquet, recut_status(const recut_options *, recut_source *, const char *,
                                                  const char *, recut_error *));
    assert_type(recut_write_tables, recut_status(const recut_options *, recut_source *, const char *,
                                                 const char *, const char *, recut_error *));
    assert_type(recut_table_related_layout, recut_status(const recut_table *, char **, recut_error *));
    assert_type(recut_table_write_parquet,
                recut_status(recut_table *, const char *, const char *, recut_error *));
    assert_type(recut_table_open_spooled,
                recut_status(const recut_options *, recut_source *, recut_table **, recut_error *));
    assert_type(recut_table_load,
                recut_status(const recut_options *, recut_source *, recut_table **, recut_error *));
    assert_type(recut_table_select,
                recut_status(recut_table *, const char *const *, size_t, recut_table **, recut_error *));
    assert_type(recut_table_schema, recut_status(const recut_table *, struct ArrowSchema *, recut_error *));
    assert_type(recut_table_head, recut_status(recut_table *, uint64_t, recut_table **, recut_error *));
    assert_type(recut_table_schema_text, recut_status(const recut_table *, char **, recut_error *));
    assert_type(recut_table_stream, recut_status(recut_table *, struct ArrowArrayStream *, recut_error *));
    assert_type(recut_table_stream_error, const recut_error *(const struct ArrowArrayStream *));
    assert_type(recut_table_close, void(recut_table *));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(statuses_keep_their_values),
        cmocka_unit_test(an_error_keeps_its_layout),
        cmocka_unit_test(a_diagnostic_keeps_its_layout),
        cmocka_unit_test(a_record_keeps_its_layout),
        cmocka_unit_test(batches_inspections_and_kinds_of_access_stay_as_they_are),
        cmocka_unit_test(sources_and_their_readers_keep_their_signatures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
