/* Blocks start at any bit, and the library can only start a stream. So each block is shifted onto whole bytes
 * and given to it as the first of a new stream, and the end of the real stream is checked here.
 *
 * Damage anywhere in a block scrambles all of its text, so none is given out before its checksum is known. */
#include "codec/decompressor.h"
#include "codec/held_text.h"

#include <bzlib.h>

#define BLOCK_MAGIC UINT64_C(0x314159265359)
#define END_MAGIC UINT64_C(0x177245385090)
enum { STREAM_HEADER_BITS = 32, MAGIC_BITS = 48, CRC_BITS = 32, SHIFTED_BYTES = 8 * 1024 };

typedef enum { BETWEEN_BLOCKS, READING_BLOCK, GIVING_BLOCK } bzip2_phase;

typedef struct {
    bz_stream library;
    bzip2_phase phase;
    size_t bit;   /* of the input, up to which the library has read */
    size_t slack; /* it takes whole bytes, so this many bits before that may lie past its block */
    uint32_t block_crc;
    held_text text;
} bzip2_state;

static uint64_t bits_at(const uint8_t *bytes, size_t bit, size_t count) {
    uint64_t value = 0;
    size_t end = bit + count;
    for (size_t i = bit / 8; i < (end + 7) / 8; i++) {
        value = value << 8 | bytes[i];
    }
    return value >> (-end & 7) & ((UINT64_C(1) << count) - 1);
}

/* The library refuses, harmlessly, to end a stream that has not begun. */
static void bzip2_end(void *state) {
    bzip2_state *b = state;
    BZ2_bzDecompressEnd(&b->library);
    held_text_free(&b->text);
}

static bool expect_magic_at(bzip2_state *b, size_t bit) {
    b->phase = BETWEEN_BLOCKS;
    b->bit = bit;
    b->slack = 0;
    return true;
}

static bool bzip2_begin(void *state, unpack_context *c) {
    (void)c;
    return expect_magic_at(state, STREAM_HEADER_BITS);
}

static bool bzip2_resume(void *state, unpack_context *c, const restart_point *point, const uint8_t *window) {
    (void)c;
    (void)window;
    return expect_magic_at(state, point->stored_bit % 8);
}

static unpack_result run_library(bzip2_state *b, transfer *t) {
    TRANSFER_LEND(t, &b->library);
    int result = BZ2_bzDecompress(&b->library);
    TRANSFER_TAKE_BACK(t, &b->library);
    return result == BZ_OK ? UNPACK_GOES_ON : result == BZ_MEM_ERROR ? UNPACK_NO_MEMORY : UNPACK_CORRUPT;
}

/* The largest size of block stands for all, so that a block needs nothing from its stream's header. */
static unpack_result begin_block(bzip2_state *b, unpack_context *c, transfer *t, size_t bit) {
    BZ2_bzDecompressEnd(&b->library);
    held_text_clear(&b->text);
    transfer header = {(const uint8_t *)"BZh9", STREAM_HEADER_BITS / 8, false, t->out, 0};
    if (BZ2_bzDecompressInit(&b->library, 0, 0) != BZ_OK || run_library(b, &header) != UNPACK_GOES_ON) {
        return UNPACK_NO_MEMORY;
    }
    b->phase = READING_BLOCK;
    b->bit = bit;
    b->block_crc = (uint32_t)bits_at(t->in, bit + MAGIC_BITS, CRC_BITS);
    c->block_bit = (int)bit;
    return UNPACK_AT_BLOCK;
}

/* Neither magic number overlaps a shifted copy of either, so at most one place fits. */
static unpack_result read_magic(bzip2_state *b, unpack_context *c, transfer *t) {
    for (size_t bit = b->bit - b->slack; bit <= b->bit; bit++) {
        size_t length = (bit + MAGIC_BITS + CRC_BITS + 7) / 8;
        if (length > t->in_left) {
            return UNPACK_GOES_ON;
        }
        uint64_t magic = bits_at(t->in, bit, MAGIC_BITS);
        if (magic == BLOCK_MAGIC) {
            return begin_block(b, c, t, bit);
        }
        if (magic == END_MAGIC) {
            uint32_t stored = (uint32_t)bits_at(t->in, bit + MAGIC_BITS, CRC_BITS);
            transfer_leave(t, t->in_left - length, t->out_left);
            return running_check_end(&c->check, stored) ? UNPACK_MEMBER_ENDED : UNPACK_CORRUPT;
        }
    }
    return UNPACK_CORRUPT;
}

/* With no room for output, the library stops reading at the end of the block. The input is left one byte
 * behind it, since the next block may start in that byte. */
static unpack_result read_block(bzip2_state *b, transfer *t) {
    size_t first = b->bit / 8;
    size_t shift = b->bit % 8;
    if (t->in_left <= first + 1) {
        return UNPACK_GOES_ON;
    }
    uint8_t shifted[SHIFTED_BYTES];
    size_t length = min_size(t->in_left - first - 1, sizeof shifted);
    for (size_t i = 0; i < length; i++) {
        shifted[i] = (uint8_t)((t->in[first + i] << 8 | t->in[first + i + 1]) >> (8 - shift));
    }
    transfer block = {shifted, length, false, t->out, 0};
    unpack_result result = run_library(b, &block);
    b->bit += 8 * (length - block.in_left);
    size_t passed = max_size(b->bit / 8, 1) - 1;
    transfer_leave(t, t->in_left - passed, t->out_left);
    b->bit -= 8 * passed;
    return result;
}

/* With no input, the library stops writing at the end of the block, whose checksum it has then checked. No
 * block is empty, so if nothing is written the block is not all read yet. */
static unpack_result hold_block(bzip2_state *b, unpack_context *c) {
    for (transfer text = {.in = (const uint8_t *)""}; text.out_left == 0;) {
        if (!held_text_lend_room(&b->text, &text)) {
            return UNPACK_NO_MEMORY;
        }
        unpack_result result = run_library(b, &text);
        if (result != UNPACK_GOES_ON) {
            return result;
        }
        if (!held_text_keep(&b->text, &text)) {
            return UNPACK_NO_MEMORY;
        }
    }
    if (b->text.plain.length > 0) {
        running_check_add(&c->check, b->block_crc);
        b->phase = GIVING_BLOCK;
    }
    return UNPACK_GOES_ON;
}

static unpack_result bzip2_step(void *state, unpack_context *c, transfer *t) {
    bzip2_state *b = state;
    if (b->phase == READING_BLOCK) {
        unpack_result result = read_block(b, t);
        result = result == UNPACK_GOES_ON ? hold_block(b, c) : result;
        if (result != UNPACK_GOES_ON) {
            return result;
        }
    }
    if (b->phase == GIVING_BLOCK && held_text_give(&b->text, t)) {
        b->phase = BETWEEN_BLOCKS;
        b->slack = 7;
    }
    return b->phase == BETWEEN_BLOCKS && t->out_left > 0 ? read_magic(b, c, t) : UNPACK_GOES_ON;
}

/* At any shift, the second and third bytes lie wholly inside the magic number. */
static size_t bzip2_find_block(slice bytes, size_t count, uint64_t offset) {
    (void)offset;
    uint8_t second[256] = {0};
    uint8_t third[256] = {0};
    for (unsigned shift = 0; shift < 8; shift++) {
        second[(uint8_t)(BLOCK_MAGIC >> (32 + shift))] |= (uint8_t)(1U << shift);
        third[(uint8_t)(BLOCK_MAGIC >> (24 + shift))] |= (uint8_t)(1U << shift);
    }
    count = min_size(count, bytes.length - min_size(bytes.length, MAGIC_BITS / 8));
    for (size_t at = 0; at < count; at++) {
        for (unsigned shifts = second[bytes.data[at + 1]] & third[bytes.data[at + 2]]; shifts != 0;
             shifts &= shifts - 1) {
            size_t bit = 8 * at + (size_t)__builtin_ctz(shifts);
            if (bits_at(bytes.data, bit, MAGIC_BITS) == BLOCK_MAGIC) {
                return bit;
            }
        }
    }
    return SIZE_MAX;
}

const decompressor bzip2_decompressor = {.state_size = sizeof(bzip2_state),
                                         .begin = bzip2_begin,
                                         .step = bzip2_step,
                                         .end = bzip2_end,
                                         .resume = bzip2_resume,
                                         .find_block = bzip2_find_block};
