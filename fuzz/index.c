/* The stored index: any bytes are refused or parsed, and what is parsed survives being stored again. */
#include "fuzzer.h"
#include "index/format.h"
#include "index/window.h"
#include "support/outcome.h"
#include "support/rng.h"

#include <endian.h>
#include <xxhash.h>

enum { CHECKSUM_BYTES = 8 };

static void check_restart_point(const cut_index *index, const checkpoint *mark, const checkpoint *again) {
    REQUIRE(memcmp(&mark->point, &again->point, sizeof mark->point) == 0, "a restart point has moved");
    REQUIRE(mark->point.decoded <= mark->at.offset && mark->point.stored_bit / 8 <= index->file.size,
            "a restart point lies beyond its cut or its file");
    uint8_t window[RESTART_WINDOW_BYTES];
    recut_error err;
    recut_status status = window_inflate(index_window(index, mark), &mark->point, window, &err);
    REQUIRE(status == RECUT_OK || status == RECUT_IO, err.text);
}

static void check_stored(slice stored) {
    cut_index first = {0};
    recut_error err;
    recut_status status = index_parse(stored, &first, &err);
    REQUIRE(status == RECUT_OK || status == RECUT_IO, err.text);
    if (status == RECUT_OK) {
        buffer again = {0};
        buffer once_more = {0};
        cut_index second = {0};
        REQUIRE(index_encode(&first, &again, &err) == RECUT_OK, err.text);
        REQUIRE(index_parse(buffer_slice(&again), &second, &err) == RECUT_OK, err.text);
        REQUIRE(index_encode(&second, &once_more, &err) == RECUT_OK, err.text);
        REQUIRE(slice_equal(buffer_slice(&again), buffer_slice(&once_more)), "the index has changed");
        REQUIRE(index_length(&first) == index_length(&second), "checkpoints are lost");
        for (size_t i = 0; i < index_length(&first); i++) {
            const cut *a = &first.checkpoints.items[i].at;
            const cut *b = &second.checkpoints.items[i].at;
            REQUIRE(a->offset == b->offset && a->line == b->line && a->number == b->number &&
                        memcmp(&a->state, &b->state, sizeof a->state) == 0,
                    "a checkpoint has moved");
            REQUIRE(a->offset <= first.text_size, "a checkpoint lies outside the file");
            check_restart_point(&first, &first.checkpoints.items[i], &second.checkpoints.items[i]);
        }
        index_free(&second);
        buffer_free(&once_more);
        buffer_free(&again);
    }
    index_free(&first);
}

/* No mutation would ever find the right checksum, so it is supplied. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    check_stored((slice){data, size});
    uint64_t checksum = htole64(XXH64(data, size, 0));
    uint8_t *stored = malloc(size + CHECKSUM_BYTES);
    REQUIRE(stored != NULL, "out of memory");
    memcpy(stored, data, size);
    memcpy(stored + size, &checksum, CHECKSUM_BYTES);
    check_stored((slice){stored, size + CHECKSUM_BYTES});
    free(stored);
    return 0;
}

static size_t generate_input(rng *d, uint8_t *data, size_t most) {
    bool decoded = rng_one_in(d, 2);
    cut_index index = {.file = {.size = GIB, .decoding = decoded}, .text_size = GIB, .interval = MIB};
    checkpoint mark = {.at = {.line = 1, .number = 1}, .decoded = decoded};
    for (size_t count = 1 + rng_below(d, 4); count > 0; count--) {
        add_bytes(&index.checkpoints.bytes, &mark, sizeof mark);
        if (decoded) {
            mark.point = (restart_point){.stored_bit = mark.point.stored_bit + 1 + rng_below(d, MIB),
                                         .decoded = mark.at.offset + MIB,
                                         .check = (uint32_t)rng_word(d),
                                         .window_length = 1 + (uint32_t)rng_below(d, sizeof mark.at.state)};
            must(window_deflate((const uint8_t *)&mark.at.state, &mark, &index.windows, &(recut_error){0}));
        }
        mark.at.offset += MIB + rng_below(d, MIB);
        mark.at.line += rng_below(d, KIB);
        mark.at.number += rng_below(d, KIB);
        uint32_t word = (uint32_t)rng_word(d);
        RNG_PICK(d, mark.at.state.words) = word;
    }
    buffer stored = {0};
    recut_error err;
    must(index_encode(&index, &stored, &err));
    size_t size = insert_piece(data, 0, most, 0, (slice){stored.data, stored.length - CHECKSUM_BYTES});
    buffer_free(&stored);
    index_free(&index);
    return size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    rng d = {seed};
    return size == 0 || rng_one_in(&d, 40) ? generate_input(&d, data, most)
                                           : LLVMFuzzerMutate(data, size, most);
}
