#include "support/small_chunks.h"

#include "base/transfer.h"
#include "support/outcome.h"

#include <bzlib.h>
#include <lzma.h>
#include <stdlib.h>
#include <zlib.h>
#include <zstd.h>

static void require(bool holds) {
    if (!holds) {
        abort();
    }
}

/* Gives T its next CHUNK bytes of the text that ends at END; false if there are none. */
static bool next_chunk(transfer *t, const uint8_t *end, size_t chunk) {
    t->in_left = min_size(chunk, (size_t)(end - t->in));
    return t->in_left > 0;
}

/* Each of these writes all of T's input as one member. */

static void write_bzip2(transfer *t, size_t chunk) {
    bz_stream bz = {0};
    require(BZ2_bzCompressInit(&bz, 1, 0, 0) == BZ_OK);
    for (const uint8_t *end = t->in + t->in_left; next_chunk(t, end, chunk);) {
        TRANSFER_LEND(t, &bz);
        require(BZ2_bzCompress(&bz, BZ_FLUSH) == BZ_RUN_OK);
        TRANSFER_TAKE_BACK(t, &bz);
    }
    TRANSFER_LEND(t, &bz);
    require(BZ2_bzCompress(&bz, BZ_FINISH) == BZ_STREAM_END);
    TRANSFER_TAKE_BACK(t, &bz);
    BZ2_bzCompressEnd(&bz);
}

static void write_xz(transfer *t, size_t chunk) {
    lzma_stream xz = LZMA_STREAM_INIT;
    lzma_options_lzma options;
    lzma_lzma_preset(&options, 0);
    options.dict_size = LZMA_DICT_SIZE_MIN;
    lzma_filter filters[] = {{LZMA_FILTER_LZMA2, &options}, {LZMA_VLI_UNKNOWN, NULL}};
    require(lzma_stream_encoder(&xz, filters, LZMA_CHECK_CRC32) == LZMA_OK);
    bool more = true;
    for (const uint8_t *end = t->in + t->in_left; more;) {
        more = next_chunk(t, end, chunk);
        TRANSFER_LEND(t, &xz);
        require(lzma_code(&xz, more ? LZMA_FULL_FLUSH : LZMA_FINISH) == LZMA_STREAM_END);
        TRANSFER_TAKE_BACK(t, &xz);
    }
    lzma_end(&xz);
}

static void write_gzip_with(transfer *t, size_t chunk, gz_header *header) {
    enum { GZIP_WRAPPER = 16, MEMORY_LEVEL = 8 };
    z_stream z = {0};
    require(deflateInit2(&z, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_WRAPPER + MAX_WBITS, MEMORY_LEVEL,
                         Z_DEFAULT_STRATEGY) == Z_OK);
    require(deflateSetHeader(&z, header) == Z_OK);
    int result = Z_OK;
    for (const uint8_t *end = t->in + t->in_left; result == Z_OK;) {
        next_chunk(t, end, chunk);
        TRANSFER_LEND(t, &z);
        result = deflate(&z, t->in + t->in_left == end ? Z_FINISH : Z_BLOCK);
        TRANSFER_TAKE_BACK(t, &z);
    }
    require(result == Z_STREAM_END);
    deflateEnd(&z);
}

static void write_gzip(transfer *t, size_t chunk) {
    write_gzip_with(t, chunk, NULL);
}

static void write_bgzf(transfer *t, size_t chunk) {
    enum { SIZE_AT = 16, UNKNOWN_SYSTEM = 255 };
    uint8_t extra[] = {'B', 'C', 2, 0, 0, 0};
    uint8_t *member = t->out;
    write_gzip_with(t, chunk, &(gz_header){.os = UNKNOWN_SYSTEM, .extra = extra, .extra_len = sizeof extra});
    size_t last = (size_t)(t->out - member) - 1;
    member[SIZE_AT] = (uint8_t)last;
    member[SIZE_AT + 1] = (uint8_t)(last >> 8);
}

static void write_zstd(transfer *t, size_t chunk) {
    (void)chunk;
    ZSTD_CCtx *context = ZSTD_createCCtx();
    require(context != NULL && !ZSTD_isError(ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1)));
    size_t size = ZSTD_compress2(context, t->out, t->out_left, t->in, t->in_left);
    require(!ZSTD_isError(size));
    transfer_leave(t, 0, t->out_left - size);
    ZSTD_freeCCtx(context);
}

buffer compress_in_chunks(slice text, chunking how, size_t chunk) {
    static const struct {
        void (*write)(transfer *t, size_t chunk);
        bool is_one_member;
    } writers[] = {
        [CHUNKING_BZIP2_BLOCKS] = {write_bzip2, true}, [CHUNKING_BZIP2_STREAMS] = {write_bzip2, false},
        [CHUNKING_BGZF] = {write_bgzf, false},         [CHUNKING_ZSTD_FRAMES] = {write_zstd, false},
        [CHUNKING_XZ_BLOCKS] = {write_xz, true},       [CHUNKING_GZIP_BLOCKS] = {write_gzip, true}};
    buffer stored = {0};
    if (writers[how].write == NULL) {
        add_bytes(&stored, text.data, text.length);
        return stored;
    }
    size_t room = 2 * text.length + (text.length / chunk + 2) * KIB;
    must(buffer_reserve(&stored, room, &(recut_error){0}));
    transfer t = {.in = text.length > 0 ? text.data : stored.data, .out = stored.data, .out_left = room};
    const uint8_t *end = t.in + text.length;
    do {
        next_chunk(&t, end, writers[how].is_one_member ? text.length : chunk);
        writers[how].write(&t, chunk);
    } while (t.in < end);
    if (how == CHUNKING_BGZF) {
        write_bgzf(&t, chunk); /* the empty member that marks the end */
    }
    stored.length = room - t.out_left;
    return stored;
}
