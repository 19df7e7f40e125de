/* A wrong guess changes no record, so only this test can tell a reader that is parallel from one that is not.
 * It takes the steps of a parallel reading on one thread, which makes the counts the same in every run. */
#include "reader/open_file.h"
#include "reader/stitcher.h"
#include "support/outcome.h"
#include "support/sample.h"
#include "support/staged_input.h"
#include "support/unit.h"

enum { RECORDS = 4000, LEAST_PERCENT_ACCEPTED = 95 };

/* A # in the record stands for its number. */
typedef struct {
    const char *options, *opening, *record, *separator, *closing;
} ordinary_file;

static const ordinary_file files[] = {
    {"lines=1", "", "line #\n", "", ""},
    {"lines=3", "", "{\r\n#\r\n}\r\n", "", ""},
    {"record-delimiter=|-|\\n", "", "#|two\nlines|-|\n", "", ""},
    {"csv", "id,note\n", "#,\"two\nlines, \"\"quoted\"\"\"\n", "", ""},
    {"json-values", "", "{\n  \"id\": #,\n  \"tags\": [\"a\", \"}\"]\n}\n", "", ""},
    {"json", "[\n", "  {\"id\": #, \"items\": [{\"n\": 1}, {\"n\": 2}]}", ",\n", "\n]\n"},
    {"path=/data/rows", "{\"data\":{\"rows\":[", "{\"id\":#,\"note\":\"},{\"}", ",", "]}}"},
    {"members=", "{\n", "  \"#\": {\"a\": {\"b\": 1, \"c\": [{\"d\": 1, \"e\": 2}]}, \"f\": \",\"}", ",\n",
     "\n}\n"},
    {"members=/users", "{\"users\":{", "\"u#\":{\"a\":{\"b\":1},\"c\":{\"d\":{},\"e\":2},\"f\":3}", ",",
     "},\"v\":1}"},
    {"members=/words", "{\"words\":{", "\"w#\":12", ",", "}}"},
    {"start=^\\d", "", "# failed\n  at a\n  at b\n", "", ""},
    {"xml=row", "<all><rows>\n", "<row id=\"#\"><!-- a comment --><a>text</a></row>\n", "",
     "</rows></all>\n"},
    {"fastq", "", "@read#\nACGT\n+\n@III\n", "", ""},
    {"fasta", "", ">sequence#\nACGT\nAC\n", "", ""}};

static buffer make(const ordinary_file *file) {
    buffer bytes = {0};
    int before = (int)strcspn(file->record, "#");
    add_text(&bytes, file->opening);
    for (int i = 0; i < RECORDS; i++) {
        ADD_FORMATTED(&bytes, "%s%.*s%d%s", i > 0 ? file->separator : "", before, file->record, i,
                      file->record + before + 1);
    }
    add_text(&bytes, file->closing);
    return bytes;
}

/* Returns how many records were found under guesses that were then accepted. */
static size_t records_found_ahead(const read_config *config, slice bytes) {
    recut_error err;
    open_file file;
    stitcher seams = {0};
    range r = {0};
    size_t ahead = 0;
    assert_int_equal(open_file_init(config, "in", staged_stream(bytes, 0), &file, &err), RECUT_OK);
    stitcher_begin(&seams, config, &file.input, &file.input.start, STITCHER_NO_STOP);
    for (uint64_t lines = 0; !seams.finished;) {
        assert_int_equal(open_file_next_range(&file, 4093, &r, &err), RECUT_OK);
        assert_int_equal(open_file_load_range(&file, &r, &err), RECUT_OK);
        range_count_lines(&r, config->framing.isa);
        r.lines_before = lines;
        r.after_cr = r.offset > 0 && bytes.data[r.offset - 1] == '\r';
        lines += r.line_ends - (r.after_cr && r.bytes[0] == '\n');
        assert_int_equal(range_speculate(&r, config, &file.input, &seams.position.state, &err), RECUT_OK);
        assert_int_equal(stitcher_accept(&seams, &r, &err), RECUT_OK);
        ahead += r.results[RESULT_AHEAD].used ? r.results[RESULT_AHEAD].batch.count : 0;
    }
    assert_int_equal(seams.position.number, RECORDS + 1);
    range_free(&r);
    stitcher_free(&seams);
    open_file_close(&file);
    return ahead;
}

TEST(nearly_all_records_of_an_ordinary_file_are_found_in_parallel) {
    for (const ordinary_file *file = files; file < files + COUNT_OF(files); file++) {
        recut_options *options = sample_options(&(sample){.options = file->options});
        buffer bytes = make(file);
        recut_error err;
        read_config config;
        assert_int_equal(read_config_open(options, NULL, 0, &config, &err), RECUT_OK);
        size_t ahead = records_found_ahead(&config, buffer_slice(&bytes));
        if (100 * ahead < LEAST_PERCENT_ACCEPTED * (size_t)RECORDS) {
            fail_msg("%s: only %zu of %d records came from accepted guesses", file->options, ahead, RECORDS);
        }
        read_config_close(&config);
        buffer_free(&bytes);
        recut_options_free(options);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nearly_all_records_of_an_ordinary_file_are_found_in_parallel)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
