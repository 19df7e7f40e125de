/* How options and file names choose a framing, and which combinations are refused. */
#include "framing/framing.h"
#include "options/spelling.h"
#include "support/generate.h"
#include "support/sample.h"
#include "support/unit.h"

typedef struct {
    const char *options;
    const char *const *names;
    const framing_type *chosen; /* NULL if it is refused */
    const char *says;
} choice_row;

static void check_choices(const choice_row *rows, size_t count) {
    for (const choice_row *row = rows; row < rows + count; row++) {
        recut_options *options = sample_options(&(sample){.options = row->options});
        framing f = {0};
        recut_error err = {0};
        recut_status status = framing_open(options, row->names, list_length(row->names), &f, &err);
        publish_failure(options, status, &err, &err);
        if (row->chosen != NULL ? status != RECUT_OK || f.type != row->chosen
                                : status != RECUT_USAGE || strstr(err.text, row->says) == NULL) {
            fail_msg("%s %s: status %d: %s", row->options, row->names[0], (int)status, err.text);
        }
        framing_close(&f);
        recut_options_free(options);
    }
}

#define NO_FLAG "jobs=1"

TEST(the_extension_decides_unless_a_flag_does) {
    const choice_row rows[] = {
        {NO_FLAG, LIST("a.json", "b.JSON.GZ", "c.Json.zst"), .chosen = &framing_json},
        {NO_FLAG, LIST("a.jsonl", "b.ndjson.bz2"), .chosen = &framing_json_values},
        {NO_FLAG, LIST("a.csv", "b.tsv.xz", "c.json.csv"), .chosen = &framing_csv},
        {NO_FLAG, LIST("a.fastq", "b.fq.gz"), .chosen = &framing_fastq},
        {NO_FLAG, LIST("a.fasta", "b.fa", "c.fna"), .chosen = &framing_fasta},
        {NO_FLAG, LIST("-", "json", "a.gz", ".gz", "a.", "a.json/b", "a.jsonx", "a.csv.txt"),
         .chosen = &framing_lines},
        {NO_FLAG, LIST("a.xml"), .says = "--xml NAME"},
        {NO_FLAG, LIST("a.json", "b.jsonl"), .says = "b.jsonl"},
        {"lines=2", LIST("a.json", "b.xml"), .chosen = &framing_lines},
        {"path=/a", LIST("a.jsonl"), .chosen = &framing_json},
        {"csv record-delimiter=|", LIST("a"), .chosen = &framing_csv},
        {"no-header", LIST("a.csv"), .chosen = &framing_csv},
    };
    check_choices(rows, COUNT_OF(rows));
}

TEST(options_that_do_not_fit_are_named) {
    const char *const *file = LIST("a");
    const choice_row rows[] = {
        {"json csv", file, .says = "--json and --csv"},
        {"lines=2 record-delimiter=|", file, .says = "--lines and --record-delimiter"},
        {"lines=2 exact", file, .says = "--exact needs"},
        {"json quote='", file, .says = "--quote needs --csv"},
        {"lines=1 escape=\\", file, .says = "--escape needs --csv"},
        {"fasta sep=,", file, .says = "--sep needs"},
        {"csv quote=\\n", file, .says = "--quote"},
        {"csv sep=a\\nb", file, .says = "--sep"},
        {"csv record-delimiter=\"x", file, .says = "--record-delimiter"},
        {"xml=<page>", file, .says = "name alone"},
        {"start=(", file, .says = "pattern"},
        {"path=rows", file, .says = "rows"},
        {"path=/a~2", file, .says = "~"},
    };
    check_choices(rows, COUNT_OF(rows));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_extension_decides_unless_a_flag_does),
        cmocka_unit_test(options_that_do_not_fit_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
