#include "codec/decompressor.h"

#include <zlib.h>
#ifdef RECUT_HAVE_ISAL
#include <isa-l/igzip_lib.h>
#endif

enum { GZIP_WRAPPER = 16 };

typedef struct {
    z_stream zlib;
#ifdef RECUT_HAVE_ISAL
    bool past_header;
    struct inflate_state isal;
#endif
} gzip_state;

static unpack_result zlib_step(z_stream *z, transfer *t, int flush) {
    TRANSFER_LEND(t, z);
    int result = inflate(z, flush);
    TRANSFER_TAKE_BACK(t, z);
    switch (result) {
    case Z_OK:
    case Z_BUF_ERROR:
        return UNPACK_GOES_ON;
    case Z_STREAM_END:
        return UNPACK_MEMBER_ENDED;
    case Z_MEM_ERROR:
        return UNPACK_NO_MEMORY;
    default:
        return UNPACK_CORRUPT;
    }
}

#ifdef RECUT_HAVE_ISAL

/* zlib reads the header, since isal_inflate forgets a header's flags when the input ends inside it. */
static unpack_result read_header(gzip_state *g, transfer *t) {
    enum { AT_BLOCK_START = 128 };
    unpack_result result = zlib_step(&g->zlib, t, Z_BLOCK);
    if ((g->zlib.data_type & AT_BLOCK_START) != 0) {
        g->past_header = true;
        isal_inflate_init(&g->isal);
        g->isal.crc_flag = ISAL_GZIP_NO_HDR_VER;
    }
    return result;
}

static unpack_result gzip_step(void *state, transfer *t) {
    gzip_state *g = state;
    if (!g->past_header) {
        return read_header(g, t);
    }
    TRANSFER_LEND(t, &g->isal);
    int result = isal_inflate(&g->isal);
    TRANSFER_TAKE_BACK(t, &g->isal);
    if (result != ISAL_DECOMP_OK) {
        return UNPACK_CORRUPT;
    }
    g->past_header = g->isal.block_state != ISAL_BLOCK_FINISH;
    return g->past_header ? UNPACK_GOES_ON : UNPACK_MEMBER_ENDED;
}

#else

static unpack_result gzip_step(void *state, transfer *t) {
    return zlib_step(&((gzip_state *)state)->zlib, t, Z_NO_FLUSH);
}

#endif

static bool gzip_begin(void *state, uint64_t most_window) {
    (void)most_window;
    z_stream *z = &((gzip_state *)state)->zlib;
    return (z->state == NULL ? inflateInit2(z, GZIP_WRAPPER + MAX_WBITS) : inflateReset(z)) == Z_OK;
}

static void gzip_end(void *state) {
    inflateEnd(&((gzip_state *)state)->zlib);
}

const decompressor gzip_decompressor = {sizeof(gzip_state), true, gzip_begin, gzip_step, gzip_end};
