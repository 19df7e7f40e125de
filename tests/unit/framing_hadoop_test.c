/* recut against the answers of real Hadoop. */
#include "support/examine.h"
#include "support/kernels.h"
#include "support/unit.h"

#include <stdio.h>
#include <stdlib.h>

static buffer from_hex(const char *hex) {
    buffer bytes = {0};
    add_text(&bytes, "");
    for (; hex[0] != '\0' && hex[1] != '\0'; hex += 2) {
        uint8_t byte = (uint8_t)strtoul((char[]){hex[0], hex[1], '\0'}, NULL, 16);
        add_bytes(&bytes, &byte, 1);
    }
    return bytes;
}

/* As the data file has them. Hadoop gives the offset 0 to a record that follows a byte-order mark. */
static void spell_records(slice bytes, const outcome *o, buffer *text) {
    for (size_t i = 0; i < extent_count(&o->records); i++) {
        extent e = extent_at(&o->records, i);
        ADD_FORMATTED(text, "%s%zu:", i > 0 ? " " : "", i == 0 && e.offset == 3 ? 0 : (size_t)e.offset);
        for (size_t at = 0; at < e.length; at++) {
            ADD_FORMATTED(text, "%02x", bytes.data[e.offset + at]);
        }
    }
}

static void check_case(const char *name, const char *delimiter_hex, const char *input_hex,
                       const char *expected) {
    buffer options = {0};
    add_text(&options, delimiter_hex[0] == '-' ? "lines=1" : "exact record-delimiter=");
    for (; strlen(delimiter_hex) >= 2; delimiter_hex += 2) {
        ADD_FORMATTED(&options, "\\x%.2s", delimiter_hex);
    }
    buffer bytes = from_hex(input_hex);
    sample s = {.options = text_of(&options), .bytes = buffer_slice(&bytes)};
    const kernel_list *kernels = kernels_under_test();
    for (size_t i = 0; i < (bytes.length + 1) * kernels->count; i++) {
        test_config w = {BY_INPUT_SET, kernels->each[i % kernels->count], 3, 1 + i / kernels->count, 0};
        outcome o = {0};
        buffer found = {0};
        read_one_config(&s, w, &o, &found);
        spell_records(s.bytes, &o, &found);
        if (o.status != RECUT_OK || strcmp(text_of(&found), expected) != 0) {
            fail_msg("%s at split size %zu: %s %s", name, w.split, text_of(&found), text_of(&o.messages));
        }
        outcome_free(&o);
        buffer_free(&found);
    }
    buffer_free(&bytes);
    buffer_free(&options);
}

TEST(records_are_those_of_text_input_format) {
    FILE *file = fopen("data/hadoop-records.txt", "r");
    assert_non_null(file);
    size_t cases = 0;
    for (char line[1024]; fgets(line, sizeof line, file) != NULL;) {
        if (line[0] != '#') {
            char *rest = strtok(line, "\n");
            const char *name = strsep(&rest, " ");
            const char *delimiter_hex = strsep(&rest, " ");
            const char *input_hex = strsep(&rest, " ");
            check_case(name, delimiter_hex, input_hex, rest != NULL ? rest : "");
            cases++;
        }
    }
    fclose(file);
    assert_int_equal(cases, 67);
}

/* Hadoop misses a delimiter that starts inside a failed match at a buffer's edge, and reads a record twice
 * where a split starts inside a run of a delimiter that overlaps itself. */
TEST(no_record_is_lost_or_doubled_where_hadoop_does_that) {
    static const char *const files[][2] = {{"exact record-delimiter=|-|\\n", "some text|-|-|\n"},
                                           {"exact record-delimiter=\\n\\n", "a paragraph\n\n\n"}};
    enum { RECORDS = 30000 };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        buffer bytes = {0};
        add_repeated(&bytes, files[i][1], RECORDS);
        sample s = {.options = files[i][0], .bytes = {bytes.data, bytes.length - i}};
        test_config w = plain_config();
        w.threads = 3;
        w.split = 4093;
        outcome o = {0};
        buffer complaint = {0};
        assert_true(read_one_config(&s, w, &o, &complaint));
        assert_int_equal(extent_count(&o.records), RECORDS);
        outcome_free(&o);
        buffer_free(&bytes);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(records_are_those_of_text_input_format),
        cmocka_unit_test(no_record_is_lost_or_doubled_where_hadoop_does_that),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
