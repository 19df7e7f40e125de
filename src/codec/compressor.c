/* The levels lean to speed and small memory, since a job compresses many parts at once. */
#include "codec/compressor.h"

#include <bzlib.h>
#include <lzma.h>
#include <zstd.h>
#ifdef RECUT_HAVE_ISAL
#include <isa-l/igzip_lib.h>
#else
#include <zlib.h>
#endif

static recut_status outcome(bool ended, bool goes_on) {
    if (ended) {
        return RECUT_END;
    }
    return goes_on ? RECUT_OK : RECUT_NO_MEMORY;
}

#ifdef RECUT_HAVE_ISAL

typedef struct {
    struct isal_zstream stream;
    uint8_t tables[ISAL_DEF_LVL2_DEFAULT];
} deflate_state;

static bool deflate_begin(void *state, bool as_gzip) {
    deflate_state *d = state;
    isal_deflate_init(&d->stream);
    d->stream.level = 2;
    d->stream.level_buf = d->tables;
    d->stream.level_buf_size = sizeof d->tables;
    d->stream.gzip_flag = as_gzip ? IGZIP_GZIP : IGZIP_ZLIB;
    return true;
}

static recut_status deflate_step(void *state, transfer *t) {
    struct isal_zstream *z = &((deflate_state *)state)->stream;
    TRANSFER_LEND(t, z);
    z->end_of_stream = t->last;
    int result = isal_deflate(z);
    TRANSFER_TAKE_BACK(t, z);
    return outcome(z->internal_state.state == ZSTATE_END, result == COMP_OK);
}

static void deflate_end(void *state) {
    (void)state;
}

#else

typedef z_stream deflate_state;

static bool deflate_begin(void *state, bool as_gzip) {
    enum { LEVEL = 3, GZIP_WRAPPER = 16, USUAL_MEMORY_LEVEL = 8 };
    return deflateInit2(state, LEVEL, Z_DEFLATED, MAX_WBITS + (as_gzip ? GZIP_WRAPPER : 0),
                        USUAL_MEMORY_LEVEL, Z_DEFAULT_STRATEGY) == Z_OK;
}

static recut_status deflate_step(void *state, transfer *t) {
    z_stream *z = state;
    TRANSFER_LEND(t, z);
    int result = deflate(z, t->last ? Z_FINISH : Z_NO_FLUSH);
    TRANSFER_TAKE_BACK(t, z);
    return outcome(result == Z_STREAM_END, result == Z_OK);
}

static void deflate_end(void *state) {
    deflateEnd(state);
}

#endif

static bool gzip_begin(void *state) {
    return deflate_begin(state, true);
}

static bool zlib_begin(void *state) {
    return deflate_begin(state, false);
}

typedef struct {
    ZSTD_CCtx *context;
} zstd_state;

static bool zstd_begin(void *state) {
    zstd_state *z = state;
    z->context = ZSTD_createCCtx();
    return z->context != NULL && !ZSTD_isError(ZSTD_CCtx_setParameter(z->context, ZSTD_c_checksumFlag, 1));
}

static recut_status zstd_step(void *state, transfer *t) {
    ZSTD_inBuffer in = {t->in, t->in_left, 0};
    ZSTD_outBuffer out = {t->out, t->out_left, 0};
    size_t unwritten = ZSTD_compressStream2(((zstd_state *)state)->context, &out, &in,
                                            t->last ? ZSTD_e_end : ZSTD_e_continue);
    transfer_leave(t, in.size - in.pos, out.size - out.pos);
    return outcome(t->last && unwritten == 0, !ZSTD_isError(unwritten));
}

static void zstd_end(void *state) {
    ZSTD_freeCCtx(((zstd_state *)state)->context);
}

static bool bzip2_begin(void *state) {
    enum { BLOCK_IN_100K = 9 };
    return BZ2_bzCompressInit(state, BLOCK_IN_100K, 0, 0) == BZ_OK;
}

static recut_status bzip2_step(void *state, transfer *t) {
    bz_stream *bz = state;
    TRANSFER_LEND(t, bz);
    int result = BZ2_bzCompress(bz, t->last ? BZ_FINISH : BZ_RUN);
    TRANSFER_TAKE_BACK(t, bz);
    return outcome(result == BZ_STREAM_END, result == BZ_RUN_OK || result == BZ_FINISH_OK);
}

static void bzip2_end(void *state) {
    BZ2_bzCompressEnd(state);
}

static bool xz_begin(void *state) {
    enum { PRESET = 1 };
    return lzma_easy_encoder(state, PRESET, LZMA_CHECK_CRC64) == LZMA_OK;
}

static recut_status xz_step(void *state, transfer *t) {
    lzma_stream *xz = state;
    TRANSFER_LEND(t, xz);
    lzma_ret result = lzma_code(xz, t->last ? LZMA_FINISH : LZMA_RUN);
    TRANSFER_TAKE_BACK(t, xz);
    return outcome(result == LZMA_STREAM_END, result == LZMA_OK);
}

static void xz_end(void *state) {
    lzma_end(state);
}

const compressor gzip_compressor = {sizeof(deflate_state), gzip_begin, deflate_step, deflate_end};
const compressor zlib_compressor = {sizeof(deflate_state), zlib_begin, deflate_step, deflate_end};
const compressor zstd_compressor = {sizeof(zstd_state), zstd_begin, zstd_step, zstd_end};
const compressor bzip2_compressor = {sizeof(bz_stream), bzip2_begin, bzip2_step, bzip2_end};
const compressor xz_compressor = {sizeof(lzma_stream), xz_begin, xz_step, xz_end};
