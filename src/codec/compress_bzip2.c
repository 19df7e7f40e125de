/* One stream, since some readers stop after the first. Each chunk is compressed as a stream of one block, and
 * the blocks, which need not end at a byte's edge, are joined bit to bit. */
#include "base/platform/byte_order.h"
#include "codec/compressor.h"

#include <assert.h>
#include <bzlib.h>

#define END_MAGIC UINT64_C(0x177245385090)

/* A block holds 899,981 bytes, counted after a step that may write a run of four as five. */
enum { LEVEL = 9, CHUNK_BYTES = 719000 };
enum { HEADER_BYTES = 4, MAGIC_BITS = 48, CRC_BITS = 32 };

/* At most 56 of them. */
static uint64_t bits_at(const uint8_t *bytes, uint64_t position, unsigned count) {
    uint64_t word;
    memcpy(&word, bytes + position / 8, sizeof word);
    return big_endian64(word) << position % 8 >> (64 - count);
}

/* Leaves the length of the block in bits as the extent. No shift of END_MAGIC by under 8 bits matches it. */
static recut_status bzip2_compress(packed_chunk *c, recut_error *err) {
    unsigned length = (unsigned)(c->plain.length + c->plain.length / 100 + 600);
    TRY(buffer_reserve(&c->packed, length, err));
    if (BZ2_bzBuffToBuffCompress((char *)c->packed.data, &length, (char *)c->plain.data,
                                 (unsigned)c->plain.length, LEVEL, 0, 0) != BZ_OK) {
        return FAIL_MEMORY(err);
    }
    const uint8_t *block = c->packed.data + HEADER_BYTES;
    c->extent = 8 * (uint64_t)(length - HEADER_BYTES) - MAGIC_BITS - CRC_BITS;
    while (bits_at(block, c->extent, MAGIC_BITS) != END_MAGIC) {
        c->extent--;
    }
    c->check = (uint32_t)bits_at(block, MAGIC_BITS, CRC_BITS);
    assert(c->check == bits_at(block, c->extent + MAGIC_BITS, CRC_BITS));
    return RECUT_OK;
}

/* Makes OUT the spare bits and then COUNT bits of FROM, as far as they fill bytes. FROM may lie within OUT.
 */
static void put_bits(packed_stream *s, const uint8_t *from, uint64_t count, buffer *out) {
    unsigned shift = s->spare_count;
    unsigned held = s->spare_bits;
    out->length = (shift + count) / 8;
    for (size_t i = 0; i <= out->length; i++) {
        unsigned next = from[i];
        out->data[i] = (uint8_t)(held | next >> shift);
        held = next << (8 - shift);
    }
    s->spare_count = (uint8_t)((shift + count) % 8);
    s->spare_bits = (uint8_t)(out->data[out->length] & 0xFF00 >> s->spare_count);
}

static recut_status bzip2_join(packed_stream *s, packed_chunk *c, recut_error *err) {
    (void)err;
    s->check = (s->check << 1 | s->check >> 31) ^ c->check;
    put_bits(s, c->packed.data + HEADER_BYTES, c->extent, &c->packed);
    return RECUT_OK;
}

/* Seven zeros fill up the last byte. */
static recut_status bzip2_end(packed_stream *s, buffer *trailer, recut_error *err) {
    uint64_t words[] = {big_endian64(END_MAGIC << 16 | s->check >> 16),
                        big_endian64((uint64_t)s->check << 48)};
    TRY(buffer_append(trailer, words, sizeof words, err));
    put_bits(s, trailer->data, MAGIC_BITS + CRC_BITS + 7, trailer);
    return RECUT_OK;
}

const compressor bzip2_compressor = {CHUNK_BYTES,    8 * MIB,    STREAM_HEADER("BZh9"),
                                     bzip2_compress, bzip2_join, bzip2_end};
