/* libFuzzer's interface, which driver.c offers too. */
#ifndef RECUT_FUZZ_FUZZER_H
#define RECUT_FUZZ_FUZZER_H

#include "base/bytes.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Each changes DATA and returns its new size. A target defines the first to steer, and makes a likely
 * input of an empty one. The second knows no format. No two arguments of a call may draw random numbers,
 * since compilers differ in their order. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);

/* A crash is what makes libFuzzer keep the input. */
#define REQUIRE(condition, text)                                                                             \
    do {                                                                                                     \
        if (!(condition)) {                                                                                  \
            fprintf(stderr, "FINDING: %s\n", text);                                                          \
            abort();                                                                                         \
        }                                                                                                    \
    } while (0)

/* Puts PIECE at AT, if there is room. Returns the new size. */
static inline size_t insert_piece(uint8_t *data, size_t size, size_t most, size_t at, slice piece) {
    if (piece.length == 0 || size + piece.length > most) {
        return size;
    }
    memmove(data + at + piece.length, data + at, size - at);
    memcpy(data + at, piece.data, piece.length);
    return size + piece.length;
}

#endif
