/* The table of diagnostics, the spelling of options in messages, and the scopes of options. */
#include "support/unit.h"

#include "base/diagnostic.h"
#include "options/spelling.h"

#include <recut/batch.h>
#include <recut/job.h>
#include <recut/table.h>
#include <stdio.h>

static recut_error err;

static void expect_spelled(const char *template, const char *const expected[4]) {
    for (recut_spelling spelling = RECUT_SPELL_FLAGS; spelling <= RECUT_SPELL_SPARK; spelling++) {
        char text[LONGEST_MESSAGE];
        snprintf(text, sizeof text, "%s", template);
        for (int times = 0; times < 2; times++) {
            assert_true(spell_options(spelling, text, sizeof text));
            assert_string_equal(text, expected[spelling]);
        }
    }
}

#define SPELLED(template, ...) expect_spelled(template, (const char *const[]){__VA_ARGS__})

TEST(each_surface_has_its_spelling) {
    SPELLED("raise " OPTION("max-record") "!", "raise --max-record!", "raise `max_record`!",
                            "raise recut.max-record!", "raise option(\"max-record\")!");
    SPELLED(OPTION_AS("skip", "2"), "--skip 2", "skip=2", "recut.skip=2", "option(\"skip\", \"2\")");
    SPELLED(OPTION_AS("quote", ""), "--quote ''", "quote=\"\"", "recut.quote=''", "option(\"quote\", \"\")");
    SPELLED(OPTION_AS("escape", "\\"), "--escape '\\'", "escape=\"\\\\\"", "recut.escape=\\",
                      "option(\"escape\", \"\\\\\")");
    SPELLED(OPTION("csv"), "--csv", "csv=True", "recut.csv=true", "option(\"csv\", \"true\")");
    SPELLED(OPTION("no-header"), "--no-header", "header=False", "recut.header=false",
                   "option(\"header\", \"false\")");
    SPELLED(OPTION_AS("as", "json"), "--as json", "form=\"json\"", "recut.as=json",
                      "option(\"as\", \"json\")");
    SPELLED(OPTION_AS("path", "/a"), "--path /a", "path=\"/a\"", "recut.path=/a",
                      "option(\"recut.path\", \"/a\")");
}

TEST(users_text_is_never_taken_for_an_option) {
    SPELLED("the file --sep", "the file --sep", "the file --sep", "the file --sep", "the file --sep");
}

TEST(a_mention_that_was_cut_leaves_no_control_code) {
    SPELLED("a " MENTION_BEGIN "se", "a ", "a ", "a ", "a ");
    SPELLED(MENTION_BEGIN "se " OPTION("skip"), "--skip", "`skip`", "recut.skip", "option(\"skip\")");
}

static void expect_known_options(const char *template) {
    for (const char *at = template; (at = strchr(at, MENTION_BEGIN[0])) != NULL;) {
        char name[64];
        at++;
        snprintf(name, sizeof name, "%.*s", (int)strcspn(at, MENTION_VALUE MENTION_END), at);
        const bool is_foreign =
            strcmp(name, "delimiter") == 0 || strcmp(name, "enforceSchema") == 0; /* Spark's */
        if (options_scope(name) == 0 && name[0] != '%' && !is_foreign) {
            fail_msg("there is no option %s", name);
        }
    }
}

TEST(every_row_is_sound) {
    for (size_t id = 1; id < DIAGNOSTIC_KINDS; id++) {
        const diagnostic_row *row = &diagnostic_rows[id];
        assert_int_equal(strspn(row->code, "abcdefghijklmnopqrstuvwxyz-"), strlen(row->code));
        assert_true(row->option == NULL || options_scope(row->option) != 0);
        expect_known_options(row->template);
        const char *advice = diagnostic_advice((diagnostic_id)id);
        if (row->level == RECUT_BAD_RECORD && advice != NULL && strchr(advice, '%') != NULL) {
            fail_msg("a bad record's advice is not formatted: %s", advice);
        }
    }
}

static recut_options *options_with(const char *name, const char *value) {
    recut_options *options = recut_options_new();
    assert_int_equal(recut_options_set(options, name, value, &err), RECUT_OK);
    return options;
}

static recut_status read_all(const recut_options *options, const char *text) {
    recut_reader *reader = NULL;
    const recut_record *record = NULL;
    recut_status status = recut_reader_open_bytes(options, text, strlen(text), &reader, &err);
    while (status == RECUT_OK) {
        status = recut_reader_next(reader, &record, &err);
    }
    recut_reader_close(reader);
    return status;
}

TEST(a_failure_has_a_code_an_option_and_a_place) {
    recut_options *options = options_with("max-record", "4");
    recut_options_set_spelling(options, RECUT_SPELL_KEYWORDS);
    assert_int_equal(read_all(options, "ab\nabcdefgh\n"), RECUT_LIMIT);
    recut_diagnostic d = recut_error_diagnostic(&err);
    assert_string_equal(d.code, "record-too-long");
    assert_int_equal(d.severity, RECUT_ERROR);
    assert_string_equal(d.option, "max-record");
    assert_string_equal(d.file, "memory");
    assert_int_equal(d.line, 2);
    assert_int_equal(d.offset, 3);
    assert_non_null(strstr(d.text, "`max_record`"));

    assert_int_equal(recut_options_set(options, "jobs", "many", &err), RECUT_USAGE);
    d = recut_error_diagnostic(&err);
    assert_string_equal(d.code, "usage");
    assert_null(d.file);
    recut_options_free(options);
}

static void describe(void *context, const recut_diagnostic *warning) {
    snprintf(context, 100, "%s %d %s %s", warning->code, (int)warning->severity, warning->option,
             warning->file);
}

TEST(a_warning_has_them_too) {
    char described[100] = "";
    recut_options *options = options_with("lines", "2");
    recut_options_on_diagnostic(options, describe, described);
    assert_int_equal(read_all(options, "a\nb\nc\n"), RECUT_END);
    assert_string_equal(described, "short-last-record 1 lines memory");
    recut_options_free(options);
}

static const char *outcome_of(recut_status status) {
    return status > RECUT_END ? recut_error_diagnostic(&err).code : "ok";
}

/* REFUSERS has a letter for each of the reader, the batch reader, the table and the job. */
static void expect_refused_by(const char *name, const char *value, const char *refusers) {
    recut_options *options = options_with(name, value);
    assert_int_equal(recut_options_set(options, "csv", NULL, &err), RECUT_OK);
    recut_source *source = recut_source_new();
    assert_int_equal(recut_source_add_bytes(source, "in", "a\n1\n", 4, &err), RECUT_OK);
    recut_batch_reader *batches = NULL;
    recut_table *table = NULL;
    const char *const expected[] = {"ok", "unused-option"};
    assert_string_equal(outcome_of(read_all(options, "a\n1\n")), expected[strchr(refusers, 'r') != NULL]);
    assert_string_equal(outcome_of(recut_batch_reader_open(options, source, &batches, &err)),
                        expected[strchr(refusers, 'b') != NULL]);
    assert_string_equal(outcome_of(recut_table_open(options, source, &table, &err)),
                        expected[strchr(refusers, 't') != NULL]);
    if (strchr(refusers, 'j') != NULL) {
        recut_job *job = NULL;
        assert_int_equal(recut_job_new(options, &job, &err), RECUT_OK);
        assert_int_equal(recut_job_add_input(job, "/dev/null", &err), RECUT_OK);
        assert_string_equal(outcome_of(recut_job_run(job, &err)), "unused-option");
        recut_job_free(job);
    }
    recut_table_close(table);
    recut_batch_reader_close(batches);
    recut_source_free(source);
    recut_options_free(options);
}

TEST(what_would_be_ignored_is_refused) {
    expect_refused_by("fields", "a", "");
    expect_refused_by("as", "json", "t");
    expect_refused_by("types", "a:string", "rbj");
    expect_refused_by("decimal-mark", ",", "rbj");
    expect_refused_by("output", "out", "rbt");
    expect_refused_by("map", "cat", "rbt");
    expect_refused_by("reducers", "0", "rbt");
}

TEST(adding_extends_a_list_and_setting_replaces_it) {
    recut_options *options = options_with("xml", "a");
    assert_int_equal(recut_options_add(options, "xml", "b", &err), RECUT_OK);
    assert_int_equal(recut_options_add(options, "xml", "", &err), RECUT_USAGE);
    assert_string_equal(option_string(&options->xml), "a,b");
    assert_int_equal(recut_options_set(options, "xml", "c", &err), RECUT_OK);
    assert_string_equal(option_string(&options->xml), "c");
    assert_int_equal(recut_options_add(options, "sep", ",", &err), RECUT_OK);
    assert_int_equal(recut_options_add(options, "sep", ";", &err), RECUT_OK);
    assert_string_equal(option_string(&options->sep), ";");
    recut_options_free(options);
}

TEST(header_false_is_no_header_until_it_is_set_again) {
    recut_options *options = options_with("header", "false");
    assert_true(options->no_header && !options->header);
    assert_int_equal(recut_options_set(options, "header", "true", &err), RECUT_OK);
    assert_true(!options->no_header && options->header);
    recut_options_free(options);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_surface_has_its_spelling),
        cmocka_unit_test(users_text_is_never_taken_for_an_option),
        cmocka_unit_test(a_mention_that_was_cut_leaves_no_control_code),
        cmocka_unit_test(every_row_is_sound),
        cmocka_unit_test(a_failure_has_a_code_an_option_and_a_place),
        cmocka_unit_test(a_warning_has_them_too),
        cmocka_unit_test(what_would_be_ignored_is_refused),
        cmocka_unit_test(adding_extends_a_list_and_setting_replaces_it),
        cmocka_unit_test(header_false_is_no_header_until_it_is_set_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
