#include "codec/decompressor.h"

#include <bzlib.h>

/* The library refuses, harmlessly, to end a stream that has not begun. */
static void bzip2_end(void *state) {
    BZ2_bzDecompressEnd(state);
}

static bool bzip2_begin(void *state, uint64_t most_window) {
    (void)most_window;
    bzip2_end(state);
    return BZ2_bzDecompressInit(state, 0, 0) == BZ_OK;
}

static unpack_result bzip2_step(void *state, transfer *t) {
    bz_stream *bz = state;
    TRANSFER_LEND(t, bz);
    int result = BZ2_bzDecompress(bz);
    TRANSFER_TAKE_BACK(t, bz);
    switch (result) {
    case BZ_OK:
        return UNPACK_GOES_ON;
    case BZ_STREAM_END:
        return UNPACK_MEMBER_ENDED;
    case BZ_MEM_ERROR:
        return UNPACK_NO_MEMORY;
    default:
        return UNPACK_CORRUPT;
    }
}

const decompressor bzip2_decompressor = {sizeof(bz_stream), false, bzip2_begin, bzip2_step, bzip2_end};
