#include "support/properties.h"
#include "support/rows.h"

#define GOOD "@g\nAC\n+\nII"

static const framing_row fastq_rows[] = {
    {"quality that starts with @ or +", "fastq", "@a\nAC\n+\n@I\n@b\nGT\n+b\n+@\n",
     .records = {"@a\nAC\n+\n@I", "@b\nGT\n+b\n+@"}},
    {"wrapped quality that looks like an entry", "fastq", "@a\nACG\nTA\n+\n@b\nA\n+\nI\n" GOOD,
     .records = {"@a\nACG\nTA\n+\n@b\nA\n+\nI", GOOD}},
    {"CRLF and empty lines", "fastq", "\r\n@a\r\nA\r\n+\r\nI\r\n\r\n" GOOD "\n\n",
     .records = {"@a\r\nA\r\n+\r\nI", GOOD}},
    {"an empty sequence", "fastq", "@a\n\n+\n\n" GOOD, .records = {"@a\n\n+\n", GOOD}},
    {"quality too long", "fastq", "@a\nA\n+\nII\n" GOOD, .records = {GOOD},
     .bad = {{0, 1, "@a\nA\n+\nII", "quality"}}},
    {"quality too short", "fastq", "@a\nAC\n+\nI\n" GOOD, .records = {GOOD},
     .bad = {{0, 1, "@a\nAC\n+\nI", "quality"}}},
    {"no + line", "fastq", "@a\nAC\n" GOOD, .records = {GOOD}, .bad = {{0, 1, "@a\nAC", "+"}}},
    {"no @", "fastq", GOOD "\n>a\nAC\n\n" GOOD, .records = {GOOD, GOOD}, .bad = {{11, 5, ">a\nAC", "@"}}},
    {"cut off", "fastq", GOOD "\n@b\nACG\n+\nI", .records = {GOOD},
     .bad = {{11, 5, "@b\nACG\n+\nI", "quality"}}},
    {"two bad entries are one stretch", "fastq", "@a\n@b\nA\n" GOOD, .records = {GOOD},
     .bad = {{0, 1, "@a\n@b\nA", "+"}}},
    {"an entry too long", "fastq max-record=10", GOOD "\n@long\nAC\n+\nII\n", .records = {GOOD},
     .fails = RECUT_LIMIT, .says = "--max-record"},
};

static const framing_row fasta_rows[] = {
    {"wrapped, with empty lines", "fasta", "\n>a x>y\nAC\n\nG\n\n>b\nT",
     .records = {">a x>y\nAC\n\nG", ">b\nT"}},
    {"no sequence", "fasta", ">a\r\n>b\r>\n", .records = {">a", ">b", ">"}},
    {"text before the first", "fasta", "\nAC\n >x\n\n>a\nG\n", .records = {">a\nG"},
     .bad = {{1, 2, "AC\n >x", ">"}}},
    {"empty lines before text do not count towards the limit", "fasta max-record=3", "\n\n\nAC\n>a",
     .records = {">a"}, .bad = {{3, 4, "AC", ">"}}},
    {"FASTQ by mistake", "fasta", GOOD "\n", .bad = {{0, 1, GOOD, ">"}}},
    {"an entry too long", "fasta max-record=4", ">a\nA\n>b\nAC\n", .records = {">a\nA"}, .fails = RECUT_LIMIT,
     .says = "--max-record"},
};

TEST(fastq_rows_hold) {
    check_rows(&kind_fastq, fastq_rows, COUNT_OF(fastq_rows));
}

TEST(fasta_rows_hold) {
    check_rows(&kind_fasta, fasta_rows, COUNT_OF(fasta_rows));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(fastq_rows_hold), cmocka_unit_test(fasta_rows_hold),
                                       PROPERTY_TESTS(kind_fastq), PROPERTY_TESTS(kind_fasta)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
