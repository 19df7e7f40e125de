/* gzip and zlib are written as one deflate stream, in which each chunk ends at a byte's edge without a final
 * block. BGZF is a gzip member for every 64K or less, whose header gives its size. */
#include "base/platform/byte_order.h"
#include "codec/compressor.h"

#include "base/os.h"

#include <stdlib.h>
#include <zlib.h>
#ifdef RECUT_HAVE_ISAL
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#endif

#define EMPTY_FINAL_BLOCK "\3\0"
#define BGZF_HEADER "\x1f\x8b\x08\x04\0\0\0\0\0\xff\6\0BC\2\0" /* its size, less one, follows */

enum { BGZF_TEXT = 0xff00, CHUNK_BYTES = 8 * BGZF_TEXT, WORKING_BYTES = 512 * 1024 };

/* Stored blocks need less, and BGZF's limit allows this much. */
static size_t deflated_bound(size_t length) {
    return length + length / 512 + 64;
}

#ifdef RECUT_HAVE_ISAL

typedef struct {
    struct isal_zstream stream;
    uint8_t tables[ISAL_DEF_LVL2_DEFAULT];
} deflater;

static recut_status append_deflated(slice text, bool final, buffer *out, recut_error *err) {
    TRY(buffer_reserve(out, deflated_bound(text.length), err));
    deflater *d = os_calloc(1, sizeof *d);
    if (d == NULL) {
        return FAIL_MEMORY(err);
    }
    struct isal_zstream *z = &d->stream;
    isal_deflate_stateless_init(z);
    z->level = 2;
    z->level_buf = d->tables;
    z->level_buf_size = sizeof d->tables;
    z->flush = final ? NO_FLUSH : FULL_FLUSH;
    z->end_of_stream = final;
    z->next_in = (uint8_t *)text.data;
    z->avail_in = (uint32_t)text.length;
    z->next_out = out->data + out->length;
    z->avail_out = (uint32_t)deflated_bound(text.length);
    bool done = isal_deflate_stateless(z) == COMP_OK;
    out->length += z->total_out;
    free(d);
    return done ? RECUT_OK : FAIL_MEMORY(err);
}

uint32_t gzip_crc_of(slice text) {
    return crc32_gzip_refl(0, text.data, text.length);
}

#else

static recut_status append_deflated(slice text, bool final, buffer *out, recut_error *err) {
    enum { LEVEL = 3, USUAL_MEMORY_LEVEL = 8 };
    TRY(buffer_reserve(out, deflated_bound(text.length), err));
    z_stream z = {.next_in = (uint8_t *)text.data,
                  .avail_in = (unsigned)text.length,
                  .next_out = out->data + out->length,
                  .avail_out = (unsigned)deflated_bound(text.length)};
    bool done =
        deflateInit2(&z, LEVEL, Z_DEFLATED, -MAX_WBITS, USUAL_MEMORY_LEVEL, Z_DEFAULT_STRATEGY) == Z_OK &&
        deflate(&z, final ? Z_FINISH : Z_SYNC_FLUSH) == (final ? Z_STREAM_END : Z_OK) && z.avail_out > 0;
    out->length += z.total_out;
    deflateEnd(&z);
    return done ? RECUT_OK : FAIL_MEMORY(err);
}

uint32_t gzip_crc_of(slice text) {
    return (uint32_t)crc32_z(0, text.data, text.length);
}

#endif

static recut_status append_gzip_trailer(uint32_t crc, uint64_t length, buffer *out, recut_error *err) {
    uint32_t words[] = {little_endian32(crc), little_endian32((uint32_t)length)};
    return buffer_append(out, words, sizeof words, err);
}

recut_status gzip_append_member(slice text, buffer *out, recut_error *err) {
    TRY(buffer_append(out, gzip_compressor.header.data, gzip_compressor.header.length, err));
    TRY(append_deflated(text, true, out, err));
    return append_gzip_trailer(gzip_crc_of(text), text.length, out, err);
}

static recut_status gzip_compress(packed_chunk *c, recut_error *err) {
    c->check = gzip_crc_of(buffer_slice(&c->plain));
    return append_deflated(buffer_slice(&c->plain), false, &c->packed, err);
}

static recut_status gzip_join(packed_stream *s, packed_chunk *c, recut_error *err) {
    (void)err;
    s->check = (uint32_t)crc32_combine(s->check, c->check, (z_off_t)c->plain.length);
    return RECUT_OK;
}

static recut_status gzip_end(packed_stream *s, buffer *trailer, recut_error *err) {
    TRY(buffer_append(trailer, EMPTY_FINAL_BLOCK, sizeof EMPTY_FINAL_BLOCK - 1, err));
    return append_gzip_trailer(s->check, s->length, trailer, err);
}

static uint32_t adler_so_far(const packed_stream *s) {
    return s->length > 0 ? s->check : 1;
}

static recut_status zlib_compress(packed_chunk *c, recut_error *err) {
    c->check = (uint32_t)adler32_z(1, c->plain.data, c->plain.length);
    return append_deflated(buffer_slice(&c->plain), false, &c->packed, err);
}

static recut_status zlib_join(packed_stream *s, packed_chunk *c, recut_error *err) {
    (void)err;
    s->check = (uint32_t)adler32_combine(adler_so_far(s), c->check, (z_off_t)c->plain.length);
    return RECUT_OK;
}

static recut_status zlib_end(packed_stream *s, buffer *trailer, recut_error *err) {
    TRY(buffer_append(trailer, EMPTY_FINAL_BLOCK, sizeof EMPTY_FINAL_BLOCK - 1, err));
    return buffer_append(trailer, &(uint32_t){big_endian32(adler_so_far(s))}, sizeof(uint32_t), err);
}

static recut_status append_bgzf_member(slice text, buffer *out, recut_error *err) {
    size_t start = out->length;
    TRY(buffer_append(out, BGZF_HEADER "??", sizeof BGZF_HEADER + 1, err));
    TRY(append_deflated(text, true, out, err));
    TRY(append_gzip_trailer(gzip_crc_of(text), text.length, out, err));
    uint16_t size = little_endian16((uint16_t)(out->length - start - 1));
    memcpy(out->data + start + sizeof BGZF_HEADER - 1, &size, sizeof size);
    return RECUT_OK;
}

static recut_status bgzf_compress(packed_chunk *c, recut_error *err) {
    for (size_t at = 0; at < c->plain.length; at += BGZF_TEXT) {
        slice text = {c->plain.data + at, min_size(BGZF_TEXT, c->plain.length - at)};
        TRY(append_bgzf_member(text, &c->packed, err));
    }
    return RECUT_OK;
}

/* An empty member, which readers know by these very bytes. */
static recut_status bgzf_end(packed_stream *s, buffer *trailer, recut_error *err) {
    (void)s;
    static const char marker[] = BGZF_HEADER "\x1b\0" EMPTY_FINAL_BLOCK "\0\0\0\0\0\0\0\0";
    return buffer_append(trailer, marker, sizeof marker - 1, err);
}

const compressor gzip_compressor = {
    CHUNK_BYTES,   WORKING_BYTES, STREAM_HEADER("\x1f\x8b\x08\0\0\0\0\0\0\xff"),
    gzip_compress, gzip_join,     gzip_end};
const compressor zlib_compressor = {CHUNK_BYTES,   WORKING_BYTES, STREAM_HEADER("\x78\x9c"),
                                    zlib_compress, zlib_join,     zlib_end};
const compressor bgzf_compressor = {CHUNK_BYTES,   WORKING_BYTES, STREAM_HEADER(""),
                                    bgzf_compress, NULL,          bgzf_end};
