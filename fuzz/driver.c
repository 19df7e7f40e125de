/* Runs a fuzz target without libFuzzer.
 *
 *   fuzz_NAME           tries a fixed series of inputs, which RECUT_TEST_SEED and RECUT_TEST_EFFORT change
 *   fuzz_NAME FILE...   tries those inputs
 *
 * libFuzzer chooses inputs by coverage, which varies with the CPU and with the timing of threads. Here each
 * input comes from the seed and the mutators alone, so a run that fails once fails everywhere. */
#include "fuzzer.h"
#include "support/effort.h"
#include "support/rng.h"

#include <inttypes.h>
#include <unistd.h>
#include <xxhash.h>

enum { MOST_BYTES = 1024, USUAL_RUNS = 4000, MEAN_MUTATIONS = 12, SECONDS_FOR_AN_INPUT = 120 };

static rng choices;

static size_t insert_copy(uint8_t *data, size_t size, size_t most) {
    uint8_t piece[64];
    size_t from = rng_below(&choices, size);
    size_t length = 1 + rng_below(&choices, min_size(size - from, sizeof piece));
    memcpy(piece, data + from, length);
    return insert_piece(data, size, most, rng_below(&choices, size + 1), (slice){piece, length});
}

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most) {
    enum { INSERT_BYTE, INSERT_COPY, SET_BYTE, COPY_BYTE, FLIP_BIT, ERASE, CUT_OFF, MUTATIONS };
    static const uint8_t edges[] = {0, 1, '\n', '\r', ' ', '0', '9', 0x7F, 0x80, 0xC3, 0xFF};
    uint8_t byte = rng_one_in(&choices, 2) ? RNG_PICK(&choices, edges) : (uint8_t)rng_word(&choices);
    size_t at = rng_below(&choices, size);
    switch (size == 0 ? INSERT_BYTE : rng_below(&choices, MUTATIONS)) {
    case INSERT_BYTE:
        return insert_piece(data, size, most, rng_below(&choices, size + 1), (slice){&byte, 1});
    case INSERT_COPY:
        return insert_copy(data, size, most);
    case SET_BYTE:
        data[at] = byte;
        return size;
    case COPY_BYTE:
        data[at] = data[rng_below(&choices, size)];
        return size;
    case FLIP_BIT:
        data[at] ^= (uint8_t)(1U << rng_below(&choices, 8));
        return size;
    case ERASE: {
        size_t length = 1 + rng_below(&choices, min_size(size - at, 8));
        memmove(data + at, data + at + length, size - at - length);
        return size - length;
    }
    default:
        return size - rng_below(&choices, size - at);
    }
}

/* The copy has no room to spare, so the address sanitizer sees a read past its end. */
static void try_input(const uint8_t *data, size_t size) {
    uint8_t *exact = malloc(max_size(size, 1));
    REQUIRE(exact != NULL, "out of memory");
    memcpy(exact, data, size);
    alarm(SECONDS_FOR_AN_INPUT);
    LLVMFuzzerTestOneInput(exact, size);
    free(exact);
}

static void try_file(const char *path) {
    static uint8_t data[MIB];
    FILE *file = fopen(path, "rb");
    REQUIRE(file != NULL, "the input cannot be opened");
    size_t size = fread(data, 1, sizeof data, file);
    REQUIRE(feof(file) && fclose(file) == 0, "the input cannot be read, or is over 1M");
    try_input(data, size);
}

/* Each input is in the file before it is tried, so whatever ends the process leaves it there. */
static void try_series(const char *program) {
    char path[4096];
    snprintf(path, sizeof path, "%s.input", program);
    FILE *kept = fopen(path, "wb");
    REQUIRE(kept != NULL, "the input cannot be kept");
    fprintf(stderr, "After a finding, this shows it again: %s %s\n", program, path);

    uint8_t data[MOST_BYTES] = {0};
    size_t size = 0;
    uint64_t digest = 0;
    size_t runs = trials_for(USUAL_RUNS);
    choices = (rng){test_seed()};
    for (size_t run = 0; run < runs; run++) {
        size = rng_one_in(&choices, MEAN_MUTATIONS) ? 0 : size;
        size = LLVMFuzzerCustomMutator(data, size, sizeof data, (unsigned)rng_word(&choices));
        digest = XXH64(data, size, digest);
        REQUIRE(pwrite(fileno(kept), data, size, 0) == (ssize_t)size &&
                    ftruncate(fileno(kept), (off_t)size) == 0,
                "the input cannot be kept");
        try_input(data, size);
    }
    fclose(kept);
    remove(path);
    printf("%zu inputs passed; their digest is %016" PRIx64 "\n", runs, digest);
}

int main(int count, char **arguments) {
    if (count == 1) {
        try_series(arguments[0]);
    }
    for (int i = 1; i < count; i++) {
        try_file(arguments[i]);
    }
    return 0;
}
