/* Reading several files in turn, and reading that a failure or a consumer stops. */
#include "reader/cursor.h"
#include "reader/input_set.h"
#include "support/outcome.h"
#include "support/sample.h"
#include "support/unit.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MOST_FILES = 6 };

typedef struct {
    const char *options;
    const char *files[MOST_FILES + 1];
    uint64_t stops_at; /* the consumer returns STOPS_WITH for the first batch that passes this offset */
    recut_status stops_with;
    recut_status status;
    const char *transcript; /* FILE.NUMBER@LINE=BYTES for each record, and | at the end of each file */
} input_set_row;

typedef struct {
    const input_set_row *row;
    buffer transcript;
} listener;

static recut_status transcribe(void *context, const batch *b, void *scratch, recut_error *err) {
    (void)context;
    buffer *text = scratch;
    line_finder lines = {0};
    text->length = 0;
    for (size_t i = 0; i < b->count; i++) {
        slice record = batch_record(b, i);
        TRY(buffer_printf(text, err, "%zu.%" PRIu64 "@%" PRIu64 "=%.*s ", b->input->ordinal,
                          b->start.number + i, batch_line_at(b, b->spans[i].begin, &lines),
                          (int)record.length, (const char *)record.data));
    }
    return buffer_printf(text, err, "%s", b->last ? "|" : "");
}

static recut_status keep(void *context, const batch *b, void *scratch, recut_error *err) {
    listener *l = context;
    add_text(&l->transcript, text_of(scratch));
    bool stops = l->row->stops_with != RECUT_OK && b->start.offset + b->length > l->row->stops_at;
    return stops ? FAIL(err, l->row->stops_with, "stopped") : RECUT_OK;
}

static void free_text(void *context, void *scratch) {
    (void)context;
    buffer_free(scratch);
}

static void read_files(const input_set_row *row, const char *const *paths, size_t count, size_t threads,
                       size_t split) {
    recut_options *options = sample_options(&(sample){.options = row->options});
    options->jobs = threads;
    options->split_size = split;
    input_set in = {0};
    recut_error err;
    listener l = {.row = row};
    assert_int_equal(input_set_open(options, paths, count, &in, &err), RECUT_OK);
    consumer use = {.context = &l,
                    .work = transcribe,
                    .commit = keep,
                    .scratch_size = sizeof(buffer),
                    .free_scratch = free_text};
    assert_int_equal(input_set_read(&in, &use, &err), row->status);
    assert_string_equal(text_of(&l.transcript), row->transcript);
    input_set_close(&in);
    recut_options_free(options);
    buffer_free(&l.transcript);
}

static void check_row(const input_set_row *row) {
    int files[MOST_FILES];
    char names[MOST_FILES][32];
    const char *paths[MOST_FILES];
    size_t count = 0;
    for (; row->files[count] != NULL; count++) {
        files[count] = memfd_create("input", 0);
        assert_int_equal(dprintf(files[count], "%s", row->files[count]), strlen(row->files[count]));
        snprintf(names[count], sizeof names[count], "/proc/self/fd/%d", files[count]);
        paths[count] = names[count];
    }
    for (size_t split = 1; split <= 20; split++) {
        read_files(row, paths, count, 1, split);
        read_files(row, paths, count, 3, split);
    }
    while (count > 0) {
        close(files[--count]);
    }
}

TEST(nothing_carries_over_from_one_file_to_the_next) {
    static const input_set_row rows[] = {
        {"lines=2",
         {"a\nb\nc\r", "", "\nd\ne", "\xEF\xBB\xBFx"},
         .transcript = "0.1@1=a\nb 0.2@3=c ||2.1@1=\nd 2.2@3=e |3.1@1=x |"},
        {"record-delimiter=ab", {"xa", "byab", "ab"}, .transcript = "0.1@1=xa |1.1@1=by |2.1@1= |"},
        {"json skip=1", {"t\n[1,\n2]", "t", "t\n{} 3"}, .transcript = "0.1@2=1 0.2@3=2 ||2.1@2={} 2.2@2=3 |"},
        {"csv",
         {"a,b\n1,\"\n\"", "a;b\n1;\"\n\"\n2;3"},
         .transcript = "0.1@2=1,\"\n\" |1.1@2=1;\"\n\" 1.2@4=2;3 |"},
        {"start=^x", {"x\n1", "2\nx"}, .transcript = "0.1@1=x\n1 |1.1@1=2 1.2@2=x |"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        check_row(&rows[i]);
    }
}

TEST(a_failure_comes_after_all_that_precedes_it_and_before_all_else) {
    static const input_set_row rows[] = {
        {"json",
         {"1 2", "[3,{", "}]"},
         .status = RECUT_BAD_RECORD,
         .transcript = "0.1@1=1 0.2@1=2 |1.1@1=3 "},
        {"csv", {"a,b\n1,2", "title\n1,2\n3,4", "a\n1"}, .status = RECUT_USAGE, .transcript = "0.1@2=1,2 |"},
        {"json", {"1", "{}{}", "bad"}, 3, RECUT_END, RECUT_OK, "0.1@1=1 |1.1@1={} 1.2@1={} |"},
        {"json", {"1", "{}{}", "bad"}, 3, RECUT_TASK, RECUT_TASK, "0.1@1=1 |1.1@1={} 1.2@1={} |"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        check_row(&rows[i]);
    }
}

static recut_status read_then_break(stream *s, uint8_t *bytes, size_t capacity, size_t *got,
                                    recut_error *err) {
    static const char text[] = "a\nb\nunfinished";
    *got = min_size(capacity, strlen(text) - s->size);
    memcpy(bytes, text + s->size, *got);
    s->size += *got;
    return *got > 0 ? RECUT_OK : FAIL(err, RECUT_IO, "broken");
}

static void close_nothing(stream *s) {
    (void)s;
}

TEST(a_stream_that_breaks_gives_its_whole_records_first) {
    for (size_t split = 1; split <= 20; split++) {
        recut_options *options = sample_options(&(sample){.options = "lines=1"});
        options->split_size = split;
        stream breaking = {.read = read_then_break, .close = close_nothing};
        read_config how = {0};
        cursor *c = NULL;
        const batch *b = NULL;
        recut_error err;
        assert_int_equal(read_config_open(options, NULL, 0, &how, &err), RECUT_OK);
        assert_int_equal(cursor_open(&how, "a", &breaking, &c, &err), RECUT_OK);
        size_t records = 0;
        while (cursor_next(c, &b, &err) == RECUT_OK) {
            records += b->count;
        }
        assert_int_equal(records, 2);
        assert_int_equal(cursor_next(c, &b, &err), RECUT_IO);
        assert_string_equal(err.text, "broken");
        cursor_close(c);
        read_config_close(&how);
        recut_options_free(options);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_carries_over_from_one_file_to_the_next),
        cmocka_unit_test(a_failure_comes_after_all_that_precedes_it_and_before_all_else),
        cmocka_unit_test(a_stream_that_breaks_gives_its_whole_records_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
