#include "codec/decompressor.h"

#include <lzma.h>

/* The library's limit covers the decoder's tables as well as its window. */
static bool xz_begin(void *state, uint64_t most_window) {
    return lzma_stream_decoder(state, most_window + MIB, 0) == LZMA_OK;
}

static unpack_result xz_step(void *state, transfer *t) {
    lzma_stream *xz = state;
    TRANSFER_LEND(t, xz);
    lzma_ret result = lzma_code(xz, LZMA_RUN);
    TRANSFER_TAKE_BACK(t, xz);
    switch (result) {
    case LZMA_OK:
    case LZMA_BUF_ERROR:
        return UNPACK_GOES_ON;
    case LZMA_STREAM_END:
        return UNPACK_MEMBER_ENDED;
    case LZMA_MEMLIMIT_ERROR:
        return UNPACK_WINDOW_TOO_LARGE;
    case LZMA_MEM_ERROR:
        return UNPACK_NO_MEMORY;
    default:
        return UNPACK_CORRUPT;
    }
}

static void xz_end(void *state) {
    lzma_end(state);
}

const decompressor xz_decompressor = {sizeof(lzma_stream), true, xz_begin, xz_step, xz_end};
