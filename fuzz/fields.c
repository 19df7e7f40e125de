/* The field walk trusts what its framing has checked, so it must hold for any record that gets through.
 * Whatever it finds, the `json` form of it is JSON. An input is a byte that picks the options, and then the
 * file. */
#include "framing/json/grammar.h"
#include "fuzzer.h"
#include "support/generate.h"
#include "support/sample.h"

static const struct {
    const file_kind *kind;
    const char *options;
} readings[] = {{&kind_xml, "xml=e fields=.,@k,e[1],ee[*]/e,e[*]/@e,e[@k=>][2]/e/ee"},
                {&kind_xml, "xml=e fields=k,n=e/@k"},
                {&kind_json, "json fields=a,/0,a/b,/1/a,/a/0/b with=line"},
                {&kind_csv, "csv null=a"},
                {&kind_csv, "csv no-header unescape fields=3,1"},
                {&kind_fastq, "fastq fields=quality,id,description,sequence"},
                {&kind_fasta, "fasta fields=sequence,description,~(?<a>.)(?<b>a)?"}};

static recut_options *options_of(uint8_t choice) {
    return sample_options(&(sample){.options = readings[choice % COUNT_OF(readings)].options});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0) {
        return 0;
    }
    recut_options *options = options_of(data[0]);
    REQUIRE(recut_options_set(options, "as", "json", NULL) == RECUT_OK, "the form is refused");
    recut_reader *reader = NULL;
    const recut_record *record = NULL;
    REQUIRE(recut_reader_open_bytes(options, data + 1, size - 1, &reader, NULL) == RECUT_OK,
            "the keys are refused");
    while (recut_reader_next(reader, &record, NULL) == RECUT_OK) {
        json_extent value = json_read_value((slice){(const uint8_t *)record->bytes, record->length}, 0, true,
                                            MOST_NESTING, false);
        REQUIRE(value.whole ? value.end == record->length : value.fault == json_too_deep,
                "the output is not JSON");
    }
    recut_reader_close(reader);
    recut_options_free(options);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    rng d = {seed};
    if (size == 0 || rng_one_in(&d, 40)) {
        data[0] = (uint8_t)seed;
        recut_options *options = options_of(data[0]);
        buffer file = generate(&d, readings[data[0] % COUNT_OF(readings)].kind, options, WELL_FORMED,
                               rng_below(&d, most / 4));
        size = insert_piece(data, 1, most, 1, buffer_slice(&file));
        buffer_free(&file);
        recut_options_free(options);
        return size;
    }
    const char *const *tokens = readings[data[0] % COUNT_OF(readings)].kind->tokens;
    slice token = slice_of(tokens[rng_below(&d, list_length(tokens))]);
    return rng_one_in(&d, 2) ? insert_piece(data, size, most, 1 + rng_below(&d, size), token)
                             : LLVMFuzzerMutate(data, size, most);
}
