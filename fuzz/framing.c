/* One framing, FUZZED_KIND, against its reference: any dialect, split, route and kernel. */
#include "fuzzer.h"
#include "simd/mask.h"
#include "support/examine.h"
#include "support/footer.h"
#include "support/generate.h"

/* An input is this, then the file. */
typedef struct {
    uint8_t dialect, flags, max_record, shift, config[3];
} preamble;

enum {
    NO_REJECTS = 1,
    VALIDATED = 2,
    LIMITED = 4,
    PADDED = 8 | 16 /* if both are set */,
    FOOTED = 32 | 64 /* likewise */
};

static const char *dialect_of(const preamble *p) {
    return FUZZED_KIND.dialects[p->dialect % list_length(FUZZED_KIND.dialects)];
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < sizeof(preamble)) {
        return 0;
    }
    const preamble *p = (const void *)data;
    buffer options = {0};
    add_text(&options, dialect_of(p));
    if ((p->flags & LIMITED) != 0) {
        ADD_FORMATTED(&options, " max-record=%d", 1 + p->max_record);
    }
    if ((p->flags & FOOTED) == FOOTED) {
        ADD_FORMATTED(&options, FOOTER_OPTION "%d", 1 + p->shift % 3);
    }
    buffer file = {0};
    if ((p->flags & PADDED) == PADDED) {
        add_padding(&file, &FUZZED_KIND, STEP_BYTES - p->shift);
    }
    add_bytes(&file, data + sizeof *p, size - sizeof *p);
    sample s = {text_of(&options), buffer_slice(&file), (p->flags & NO_REJECTS) == 0,
                (p->flags & VALIDATED) != 0};
    rng d = {0};
    memcpy(&d.state, p->config, sizeof p->config);
    test_config w = random_config(&d, s.bytes.length);
    buffer complaint = {0};
    REQUIRE(examine(&s, &w, 1, &complaint), text_of(&complaint));
    buffer_free(&file);
    buffer_free(&options);
    return 0;
}

static size_t generate_input(rng *d, uint8_t *data, size_t most) {
    uint64_t word = rng_word(d);
    memcpy(data, &word, sizeof(preamble));
    recut_options *options = sample_options(&(sample){.options = dialect_of((const void *)data)});
    condition state = rng_one_in(d, 2) ? WELL_FORMED : DAMAGED;
    buffer file = generate(d, &FUZZED_KIND, options, state, rng_below(d, most / 2));
    file.length = min_size(file.length, most - sizeof(preamble));
    size_t size = insert_piece(data, sizeof(preamble), most, sizeof(preamble), buffer_slice(&file));
    buffer_free(&file);
    recut_options_free(options);
    return size;
}

/* The generators of the property tests stand in for a stored corpus and a dictionary. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    rng d = {seed};
    if (most >= sizeof(preamble) && (size < sizeof(preamble) || rng_one_in(&d, 40))) {
        return generate_input(&d, data, most);
    }
    if (size >= sizeof(preamble) && rng_one_in(&d, 4)) {
        data[rng_below(&d, sizeof(preamble))] = (uint8_t)seed;
        return size;
    }
    if (rng_one_in(&d, 3)) {
        const char *token = FUZZED_KIND.tokens[rng_below(&d, list_length(FUZZED_KIND.tokens))];
        return insert_piece(data, size, most, rng_below(&d, size + 1), slice_of(token));
    }
    return LLVMFuzzerMutate(data, size, most);
}
