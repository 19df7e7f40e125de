#include "support/packing.h"

#include "support/outcome.h"

#include <bzlib.h>
#include <lzma.h>
#include <stdlib.h>
#include <zlib.h>
#include <zstd.h>

static void require(bool condition) {
    if (!condition) {
        abort();
    }
}

/* Lends the next block of T's input. True if it is the last. */
static bool next_block(rng *d, const transfer *t, size_t most_block, transfer *block) {
    *block = *t;
    block->in_left = min_size(t->in_left, 1 + rng_below(d, most_block));
    return block->in_left == t->in_left;
}

static void pass_block(transfer *t, const transfer *block) {
    transfer_leave(t, t->in_left - (size_t)(block->in - t->in), block->out_left);
}

static void pack_deflate(rng *d, codec which, transfer *t, size_t most_block) {
    enum { GZIP_WRAPPER = 16, MEMORY_LEVEL = 4 };
    static const int flushes[] = {Z_BLOCK, Z_BLOCK, Z_SYNC_FLUSH, Z_PARTIAL_FLUSH};
    z_stream z = {0};
    /* Readers find the end of a member without the size that BGZF puts here. */
    gz_header bgzf = {.extra = (Bytef *)"BC\2\0\0\0", .extra_len = 6};
    require(deflateInit2(&z, (int)rng_below(d, 7), Z_DEFLATED,
                         MAX_WBITS + (which == CODEC_DEFLATE ? 0 : GZIP_WRAPPER), MEMORY_LEVEL,
                         Z_DEFAULT_STRATEGY) == Z_OK);
    require(which != CODEC_BGZF || deflateSetHeader(&z, &bgzf) == Z_OK);
    for (bool last = false; !last;) {
        transfer block;
        last = next_block(d, t, most_block, &block);
        TRANSFER_LEND(&block, &z);
        require(deflate(&z, last ? Z_FINISH : RNG_PICK(d, flushes)) == (last ? Z_STREAM_END : Z_OK));
        TRANSFER_TAKE_BACK(&block, &z);
        pass_block(t, &block);
    }
    deflateEnd(&z);
}

static void pack_bzip2(rng *d, transfer *t, size_t most_block) {
    bz_stream bz = {0};
    require(BZ2_bzCompressInit(&bz, 1, 0, 0) == BZ_OK);
    for (bool last = false; !last;) {
        transfer block;
        last = next_block(d, t, most_block, &block);
        TRANSFER_LEND(&block, &bz);
        require(BZ2_bzCompress(&bz, last ? BZ_FINISH : BZ_FLUSH) == (last ? BZ_STREAM_END : BZ_RUN_OK));
        TRANSFER_TAKE_BACK(&block, &bz);
        pass_block(t, &block);
    }
    BZ2_bzCompressEnd(&bz);
}

static void pack_xz(rng *d, transfer *t, size_t most_block) {
    static const lzma_check checks[] = {LZMA_CHECK_CRC64, LZMA_CHECK_CRC64, LZMA_CHECK_CRC64,
                                        LZMA_CHECK_CRC32, LZMA_CHECK_SHA256};
    lzma_options_lzma options;
    require(!lzma_lzma_preset(&options, 0));
    options.dict_size = LZMA_DICT_SIZE_MIN;
    const lzma_filter filters[] = {{LZMA_FILTER_LZMA2, &options}, {LZMA_VLI_UNKNOWN, NULL}};
    lzma_stream xz = LZMA_STREAM_INIT;
    require(lzma_stream_encoder(&xz, filters, RNG_PICK(d, checks)) == LZMA_OK);
    for (bool last = false; !last;) {
        transfer block;
        last = next_block(d, t, most_block, &block);
        TRANSFER_LEND(&block, &xz);
        require(lzma_code(&xz, last ? LZMA_FINISH : LZMA_FULL_FLUSH) == LZMA_STREAM_END);
        TRANSFER_TAKE_BACK(&block, &xz);
        pass_block(t, &block);
    }
    lzma_end(&xz);
}

static void pack_zstd(rng *d, transfer *t, size_t most_block) {
    ZSTD_CCtx *context = ZSTD_createCCtx();
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, 1);
    if (rng_one_in(d, 2)) {
        ZSTD_CCtx_setPledgedSrcSize(context, t->in_left);
    }
    for (bool last = false; !last;) {
        transfer block;
        last = next_block(d, t, most_block, &block);
        ZSTD_inBuffer in = {block.in, block.in_left, 0};
        ZSTD_outBuffer out = {block.out, block.out_left, 0};
        require(ZSTD_compressStream2(context, &out, &in, last ? ZSTD_e_end : ZSTD_e_flush) == 0);
        transfer_leave(t, t->in_left - in.pos, t->out_left - out.pos);
    }
    ZSTD_freeCCtx(context);
}

void pack_member(rng *d, codec which, slice text, size_t most_block, buffer *stored) {
    enum { MOST_OVERHEAD = 512 };
    size_t room = 2 * text.length + MOST_OVERHEAD * (8 + 4 * text.length / most_block);
    recut_error err;
    must(buffer_reserve(stored, room, &err));
    transfer t = {text.data, text.length, true, stored->data + stored->length, room};
    if (which == CODEC_BZIP2) {
        pack_bzip2(d, &t, most_block);
    } else if (which == CODEC_XZ) {
        pack_xz(d, &t, most_block);
    } else if (which == CODEC_ZSTD) {
        pack_zstd(d, &t, most_block);
    } else {
        pack_deflate(d, which, &t, most_block);
    }
    stored->length += room - t.out_left;
}

void pack_in_blocks(rng *d, codec which, slice text, size_t most_block, buffer *stored) {
    if (which == CODEC_NONE) {
        add_bytes(stored, text.data, text.length);
        return;
    }
    size_t most_member = which == CODEC_BGZF || which == CODEC_ZSTD ? 2 * most_block : 12 * most_block;
    for (size_t at = 0, length = 0; at < text.length; at += length) {
        length = min_size(rng_below(d, rng_one_in(d, 4) ? most_block + 1 : most_member), text.length - at);
        pack_member(d, which, (slice){text.data + at, length}, most_block, stored);
    }
    if (which == CODEC_BGZF) {
        pack_member(d, which, slice_of(""), most_block, stored);
    }
}
