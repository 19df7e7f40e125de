/* An index is trusted by its signature, so whatever can move a record's bounds must change that. */
#include "framing/signature.h"
#include "reader/cursor.h"
#include "support/generate.h"
#include "support/outcome.h"
#include "support/sample.h"
#include "support/staged_input.h"
#include "support/unit.h"

/* The options that choose a framing, and then changes to them. */
static const char *const *const families[] = {
    LIST("lines=1", "lines=2", "lines=3", "header sep=|", "header sep=;"),
    LIST("record-delimiter=|", "record-delimiter=;", "exact", "header sep=,"),
    LIST("json", "path=/a", "path=/b", "allow-nan"),
    LIST("json-values", "allow-nan"),
    LIST("csv", "record-delimiter=|", "record-delimiter=| exact", "no-header", "quote='",
         "quote=", "escape=^", "sep=;", "comment=#", "comment=%", "quote-escape=^", "escape=^ unescape"),
    LIST("start=^a", "start=^b"),
    LIST("xml=a", "xml=b", "xml=a,b"),
    LIST("members=", "members=/a", "allow-nan"),
    LIST("fastq"),
    LIST("fasta"),
    LIST("bytes=1", "bytes=2", "header widths=1")};

static const char *const for_every_framing[] = {"skip=1", "max-record=1K"};

/* Also checks that FAMILY has an example of each option that the framing says can move bounds. */
static uint64_t signature_of(const char *const *family, const char *change) {
    buffer text = {0}, changes = {0};
    ADD_FORMATTED(&text, "%s %s", family[0], change);
    recut_options *options = sample_options(&(sample){.options = text_of(&text)});
    recut_error err;
    read_config config;
    cursor *c = NULL;
    assert_int_equal(read_config_open(options, NULL, 0, &config, &err), RECUT_OK);
    assert_int_equal(cursor_open(&config, "in", staged_stream(slice_of("a|"), 0), &c, &err), RECUT_OK);
    uint64_t signature = framing_signature(&cursor_input(c)->framing);

    for (const char *const *each = family; *each != NULL; each++) {
        ADD_FORMATTED(&changes, " %s", *each);
    }
    for (const char *const *name = config.framing.type->bound_options; name != NULL && *name != NULL;
         name++) {
        if (strstr(text_of(&changes), *name) == NULL) {
            fail_msg("no row changes --%s of %s", *name, family[0]);
        }
    }
    cursor_close(c);
    read_config_close(&config);
    recut_options_free(options);
    buffer_free(&text);
    buffer_free(&changes);
    return signature;
}

static void add_distinct(buffer *seen, const char *const *family, const char *change) {
    uint64_t signature = signature_of(family, change);
    if (seen->length > 0 && memmem(seen->data, seen->length, &signature, sizeof signature) != NULL) {
        fail_msg("'%s %s' has the signature of other options", family[0], change);
    }
    add_bytes(seen, &signature, sizeof signature);
}

TEST(each_framing_and_each_of_its_options_has_a_signature_of_its_own) {
    buffer seen = {0};
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        for (const char *const *change = families[i]; *change != NULL; change++) {
            add_distinct(&seen, families[i], *change);
        }
        for (size_t k = 0; k < COUNT_OF(for_every_framing); k++) {
            add_distinct(&seen, families[i], for_every_framing[k]);
        }
    }
    buffer_free(&seen);
}

TEST(options_that_move_no_bounds_leave_it_alone) {
    const char *const *lines = families[0];
    assert_int_equal(signature_of(lines, "sep=| jobs=3 split-size=9 as=json"), signature_of(lines, lines[0]));
    const char *const *csv = families[4];
    assert_int_equal(signature_of(csv, "header"), signature_of(csv, csv[0]));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_framing_and_each_of_its_options_has_a_signature_of_its_own),
        cmocka_unit_test(options_that_move_no_bounds_leave_it_alone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
