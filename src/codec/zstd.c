#include "codec/decompressor.h"

#include <zstd.h>
#include <zstd_errors.h>

typedef struct {
    ZSTD_DCtx *context;
} zstd_state;

/* A context that has finished one frame is ready for the next. */
static bool zstd_begin(void *state, uint64_t most_window) {
    zstd_state *z = state;
    if (z->context == NULL && (z->context = ZSTD_createDCtx()) != NULL) {
        int bits = 63 - __builtin_clzll(most_window);
        int most_bits = ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound;
        ZSTD_DCtx_setParameter(z->context, ZSTD_d_windowLogMax, bits < most_bits ? bits : most_bits);
    }
    return z->context != NULL;
}

static unpack_result zstd_step(void *state, transfer *t) {
    ZSTD_inBuffer in = {t->in, t->in_left, 0};
    ZSTD_outBuffer out = {t->out, t->out_left, 0};
    size_t result = ZSTD_decompressStream(((zstd_state *)state)->context, &out, &in);
    transfer_leave(t, in.size - in.pos, out.size - out.pos);
    switch (ZSTD_getErrorCode(result)) {
    case ZSTD_error_no_error:
        return result == 0 ? UNPACK_MEMBER_ENDED : UNPACK_GOES_ON;
    case ZSTD_error_frameParameter_windowTooLarge:
        return UNPACK_WINDOW_TOO_LARGE;
    case ZSTD_error_memory_allocation:
        return UNPACK_NO_MEMORY;
    default:
        return UNPACK_CORRUPT;
    }
}

static void zstd_end(void *state) {
    ZSTD_freeDCtx(((zstd_state *)state)->context);
}

const decompressor zstd_decompressor = {sizeof(zstd_state), false, zstd_begin, zstd_step, zstd_end};
