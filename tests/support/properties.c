#include "support/properties.h"

#include "reader/input_set.h"
#include "reference/reference.h"
#include "simd/mask.h"
#include "support/effort.h"
#include "support/examine.h"
#include "support/footer.h"

enum { FILES = 150, LONG_FILES = 3, CONFIGS = 5 };

/* Guards the generator: a file that it calls well-formed has no bad record. Returns how many good ones. */
static size_t count_records(const sample *s, bool must_be_clean, buffer *complaint) {
    outcome expected = reference_read(s);
    size_t count = extent_count(&expected.records);
    if (expected.stops_at_damage) {
        outcome recovered = {0};
        read_one_config(s, plain_config(), &recovered, complaint);
        count = extent_count(&recovered.records);
        outcome_free(&recovered);
    }
    if (must_be_clean && (expected.stretches.length > 0 || expected.status == RECUT_BAD_RECORD)) {
        sample_describe(s, complaint);
        fail_msg("%s is not well-formed", text_of(complaint));
    }
    outcome_free(&expected);
    return count;
}

static size_t check_file(rng *d, const file_kind *kind, condition state, size_t length) {
    buffer options = {0};
    add_text(&options, kind->dialects[rng_below(d, list_length(kind->dialects))]);
    bool limited = rng_one_in(d, 4);
    if (limited) {
        ADD_FORMATTED(&options, " max-record=%zu", 1 + rng_below(d, rng_one_in(d, 2) ? 40 : length));
    }
    add_footer_at_times(d, &options);
    sample s = {.options = text_of(&options), .rejects = !rng_one_in(d, state == WELL_FORMED ? 2 : 5)};
    s.validated = rng_one_in(d, 6);
    recut_options *parsed = sample_options(&s);
    buffer bytes = generate(d, kind, parsed, state, length);
    s.bytes = buffer_slice(&bytes);

    test_config configs[CONFIGS];
    for (size_t i = 0; i < CONFIGS; i++) {
        configs[i] = random_config(d, bytes.length);
    }
    buffer complaint = {0};
    size_t records = count_records(&s, state == WELL_FORMED && !limited && !s.validated, &complaint);
    if (!examine(&s, configs, CONFIGS, &complaint)) {
        fail_msg("%s", text_of(&complaint));
    }
    recut_options_free(parsed);
    buffer_free(&bytes);
    buffer_free(&options);
    return records;
}

/* A damaged file may hold no record at all, so a low effort goes on until one does. */
static bool needs_another_file(size_t done, size_t usual, size_t records) {
    return done < trials_for(usual) || (records == 0 && done < usual);
}

static void check_files(const file_kind *kind, condition state) {
    static const size_t lengths[] = {20, 20, 100, 100, 400, 400, 400, 2000, 2000, 3 * STEP_BYTES};
    rng d = {test_seed() * 4 + state};
    size_t records = 0;
    for (size_t i = 0; needs_another_file(i, FILES, records); i++) {
        size_t most = RNG_PICK(&d, lengths);
        records += check_file(&d, kind, state, rng_below(&d, most));
    }
    assert_true(records > 0);
}

void well_formed_files_agree(void **state) {
    check_files(*state, WELL_FORMED);
}

void damaged_files_agree(void **state) {
    check_files(*state, DAMAGED);
}

void adversarial_files_agree(void **state) {
    check_files(*state, ADVERSARIAL);
}

void files_of_several_ranges_agree(void **state) {
    rng d = {test_seed()};
    size_t records = 0;
    for (size_t i = 0; needs_another_file(i, LONG_FILES, records); i++) {
        records += check_file(&d, *state, i % 2 == 0 ? DAMAGED : WELL_FORMED, RANGE_BYTES * (2 + i % 2) + i);
    }
    assert_true(records > 0);
}
