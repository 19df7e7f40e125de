/* `inspect` on any bytes, under any name: it must give options that read them, valid JSON, and a command that
 * holds no control code. */
#include "inspect/inspect.h"

#include "base/escape.h"
#include "framing/json/grammar.h"
#include "fuzzer.h"
#include "source/source.h"
#include "support/generate.h"
#include "support/sample.h"

static const char *const given[] = {"",
                                    "",
                                    "",
                                    "",
                                    "csv",
                                    "json",
                                    "json-values",
                                    "members=/a",
                                    "lines=1",
                                    "sep=|",
                                    "skip=1",
                                    "record-delimiter=|-|\\n",
                                    "csv comment=#",
                                    "xml=r",
                                    "bytes=3"};
static const char *const names[] = {"in", "-", "in.csv", "in.xml", "-\x1b'$(x)\xff"};

static void check(const inspection *found) {
    for (size_t at = 0, length = 0; at < found->command.length; at += length) {
        length = printable_length(found->command.data + at, found->command.length - at);
        REQUIRE(length > 0, "the command holds a control code");
    }
    buffer json = {0};
    recut_error err;
    REQUIRE(inspection_write_json(found, &json, &err) == RECUT_OK, err.text);
    json_extent read = json_read_value(buffer_slice(&json), 0, true, MOST_NESTING, false);
    REQUIRE(read.whole && read.end == json.length, "the JSON is not valid");
    buffer_free(&json);
}

/* The first byte chooses the options, and the second the name. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 2) {
        return 0;
    }
    const char *words = given[data[0] % COUNT_OF(given)];
    const char *name = names[data[1] % COUNT_OF(names)];
    recut_options *options = sample_options(&(sample){.options = words});
    recut_error err;
    stream *bytes = NULL;
    if (source_open_bytes(options, name, (slice){data + 2, size - 2}, &bytes, &err) == RECUT_OK) {
        bool must_succeed = words[0] == '\0' && bytes->read_at != NULL;
        inspection found;
        if (inspect_with_edges(options, name, bytes, &found, &err) == RECUT_OK) {
            check(&found);
        } else {
            REQUIRE(!must_succeed, err.text);
        }
        inspection_free(&found);
    }
    recut_options_free(options);
    return 0;
}

/* Structure shows in what repeats, so inputs start from the property tests' files, and lines are repeated. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    static const file_kind *const kinds[] = {
        &kind_lines,   &kind_delimited, &kind_json,  &kind_json_path, &kind_json_members, &kind_csv,
        &kind_started, &kind_xml,       &kind_fastq, &kind_fasta,     &kind_fixed_length};
    rng d = {seed};
    const file_kind *kind = kinds[rng_below(&d, COUNT_OF(kinds))];
    if (most > 4 && (size <= 2 || rng_one_in(&d, 20))) {
        recut_options *options =
            sample_options(&(sample){.options = kind->dialects[rng_below(&d, list_length(kind->dialects))]});
        condition state = rng_one_in(&d, 2) ? WELL_FORMED : DAMAGED;
        buffer file = generate(&d, kind, options, state, rng_below(&d, most / 2));
        data[0] = (uint8_t)rng_word(&d);
        data[1] = (uint8_t)rng_word(&d);
        size = insert_piece(data, 2, most, 2, (slice){file.data, min_size(file.length, most - 2)});
        buffer_free(&file);
        recut_options_free(options);
        return size;
    }
    if (size > 2 && rng_one_in(&d, 4)) {
        size_t length = 1 + rng_below(&d, min_size(size - 2, 64));
        for (int copies = 0; copies < 4; copies++) {
            size = insert_piece(data, size, most, size, (slice){data + size - length, length});
        }
        return size;
    }
    return LLVMFuzzerMutate(data, size, most);
}
