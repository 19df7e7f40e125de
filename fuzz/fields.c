/* The field walk trusts what its framing has checked, so it must hold for any record that gets through.
 * Whatever it finds, the `json` form of it is JSON. An input is a byte that picks the options, and then the
 * file. */
#include "fields/logfmt/pairs_kernel.h"
#include "framing/json/grammar.h"
#include "fuzzer.h"
#include "support/generate.h"
#include "support/sample.h"

static void write_pairs(draft *d) {
    while (wants_more(d)) {
        put_one_of(d, LIST("a=", "b=", "k=", "", "\"a b\"="));
        const bool is_quoted = rng_one_in(d->rng, 2);
        put(d, is_quoted ? "\"" : "");
        put_text(d,
                 is_quoted ? LIST(" ", "=", "\\\"", "\\\\", "\\u00e9", "\\x41", "é") : LIST("=", "é", "\\"));
        put(d, is_quoted ? "\"" : "");
        put_one_of(d, LIST(" ", " ", " ", "\t", "\n", "\r\n"));
    }
}

static void write_columns(draft *d) {
    while (wants_more(d)) {
        put_text(d, LIST(" ", "  ", "\t", "é", "城", "NA"));
        put_line_end(d);
    }
}

static const file_kind kind_logfmt = {.tokens = LIST("a=", "=", "\"", "=\"", "\\", "\\u", "\\ud83d",
                                                     "\\U0001", "\\xff", " ", "\n", "?", "\xC3"),
                                      .write = write_pairs};
static const file_kind kind_widths = {
    .tokens = LIST(" ", "\n", "\r\n", "-- ---\n", "é", "\xB0", "\x81", "\x40", "\x0E", "\f"),
    .write = write_columns};

static const struct {
    const file_kind *kind;
    const char *options;
} readings[] = {{&kind_xml, "xml=e fields=.,@k,e[1],ee[*]/e,e[*]/@e,e[@k=>][2]/e/ee"},
                {&kind_xml, "xml=e fields=k,n=e/@k"},
                {&kind_json, "json fields=a,/0,a/b,/1/a,/a/0/b with=line"},
                {&kind_xml, "xml=e fields=$/@k,$/ee[1]/@k,$/a[*]"},
                {&kind_json_path, "path=/a fields=$/b,$/0/a,$/c/*/1"},
                {&kind_json, "json each=*/* fields=.,../a,../../*/0,a/*/* with=key"},
                {&kind_xml, "xml=e each=e[@k=>]/e fields=.,../@k,../../ee[*] with=key"},
                {&kind_csv, "csv null=a"},
                {&kind_csv, "csv no-header unescape fields=3,1"},
                {&kind_fastq, "fastq fields=quality,id,description,sequence"},
                {&kind_fasta, "fasta fields=sequence,description,~(?<a>.)(?<b>a)?"},
                {&kind_logfmt, "logfmt null= fields=a[*],b[2],k[1],#text[1]"},
                {&kind_logfmt, "start=^a logfmt fields=a[*],b[*],#text[*]"},
                {&kind_widths, "widths=a:3,:2,b:70,c:1,d:*"},
                {&kind_widths, "widths=2,64,:1,3,:* header null=NA"},
                {&kind_widths, "bytes=9 widths=a:3,:2,b:4"},
                {&kind_widths, "bytes=7 widths=3,* header encoding=gb18030 fields=2,1,~.$"}};

static recut_options *options_of(uint8_t choice) {
    return sample_options(&(sample){.options = readings[choice % COUNT_OF(readings)].options});
}

/* A kernel may pass only what has no fault. */
static void check_plain_quotes(slice text) {
    buffer padded = {0};
    REQUIRE(buffer_append(&padded, text.data, text.length, &(recut_error){0}) == RECUT_OK, "no memory");
    for (isa kernel = 0; kernel < ISA_COUNT; kernel++) {
        logfmt_line line = LINE_IS_NEW;
        logfmt_token t = {.kind = TOKEN_WORD};
        for (bool is_plain = isa_usable(kernel) && has_plain_quotes[kernel](buffer_slice(&padded));
             is_plain && t.kind != TOKEN_NONE;) {
            t = next_logfmt_token[kernel](buffer_slice(&padded), t.end, &line);
            REQUIRE(t.kind <= TOKEN_PAIR, "a fault passes for plain quotes");
        }
    }
    buffer_free(&padded);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0) {
        return 0;
    }
    recut_options *options = options_of(data[0]);
    REQUIRE(recut_options_set(options, "as", "json", NULL) == RECUT_OK, "the form is refused");
    if (options->logfmt) {
        check_plain_quotes((slice){data + 1, size - 1});
    }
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
