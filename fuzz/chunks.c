/* Compressed and encoded bytes, whole or damaged: the search for restart points, decoding ahead and
 * restarting all agree with reading in order. The first byte chooses the encoding and the ways of decoding.
 */
#include "fuzzer.h"
#include "support/decoding.h"
#include "support/outcome.h"
#include "support/packing.h"

static const char *const encodings[] = {NULL, NULL, NULL, NULL, "gb18030", "utf-16le", "utf-8", "latin1"};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0) {
        return 0;
    }
    rng d = {data[0]};
    const char *encoding = encodings[data[0] % COUNT_OF(encodings)];
    slice stored = {data + 1, size - 1};
    decoded in_order = {0};
    decoded ahead = {0};
    decode(stored, &(decoding_way){.encoding = encoding}, &in_order);

    /* What is refused by its first bytes depends on how many of them a pipe has sent. */
    decoding_way way = random_decoding_way(&d, encoding);
    way.pipe_size = way.pipe_size > 0 ? MIB : 0;
    kept_points points = record_points(stored, encoding, 1);
    way.list = rng_one_in(&d, 2) ? &points : NULL;
    decode(stored, &way, &ahead);
    const char *fault = decoded_difference(&in_order, &ahead);
    REQUIRE(fault == NULL, fault);

    fault = restart_fault(stored, encoding, &in_order);
    REQUIRE(fault == NULL, fault);
    kept_points_free(&points);
    decoded_free(&ahead);
    decoded_free(&in_order);
    return 0;
}

/* Adds members, in the codec that the input has if it has one. */
static size_t add_members(rng *d, uint8_t *data, size_t size, size_t most) {
    static const char *const words[] = {"a",      "\n",          "word, ", "\x96\x7c", "\xe6\x9d\xb1",
                                        "1AY&SY", "\x1f\x8b\x08"};
    buffer text = {0};
    buffer stored = {0};
    for (size_t count = 1 + rng_below(d, 60); count > 0; count--) {
        add_text(&text, words[rng_below(d, rng_one_in(d, 8) ? COUNT_OF(words) : 3)]);
    }
    codec which = size > 0 && !rng_one_in(d, 3) ? codec_of_head((slice){data + 1, size - 1}) : CODEC_NONE;
    if (which == CODEC_NONE) {
        which = (codec)rng_below(d, CODEC_COUNT);
        add_bytes(&stored, &(uint8_t){(uint8_t)rng_word(d)}, 1);
        size = 0;
    }
    pack_in_blocks(d, which, buffer_slice(&text), 50, &stored);
    size = insert_piece(data, size, most, size, buffer_slice(&stored));
    buffer_free(&stored);
    buffer_free(&text);
    return size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    rng d = {seed};
    return size == 0 || rng_one_in(&d, 4) ? add_members(&d, data, size, most)
                                          : LLVMFuzzerMutate(data, size, most);
}
