#include "codec/decompressor.h"

#include <zstd.h>
#include <zstd_errors.h>

enum { BLOCK_HEADER_BYTES = 3 };

typedef struct {
    ZSTD_DCtx *context;
    size_t wanted; /* the library's word on how much input it can use next */
    bool may_hold_output;
} zstd_state;

/* A used context keeps its larger buffers, and would get further into a frame that understates its size. */
static bool zstd_begin(void *state, unpack_context *c) {
    zstd_state *z = state;
    ZSTD_freeDCtx(z->context);
    *z = (zstd_state){.context = ZSTD_createDCtx(), .wanted = 1};
    if (z->context != NULL) {
        int bits = 63 - __builtin_clzll(c->most_window);
        int most_bits = ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound;
        ZSTD_DCtx_setParameter(z->context, ZSTD_d_windowLogMax, bits < most_bits ? bits : most_bits);
    }
    return z->context != NULL;
}

/* A call that fails tells nothing of what it wrote. So a call either gives what is held back, or is fed no
 * more than one block, without the header of the next. */
static size_t input_length(const zstd_state *z, const transfer *t) {
    if (z->may_hold_output) {
        return 0;
    }
    return min_size(t->in_left, z->wanted > BLOCK_HEADER_BYTES ? z->wanted - BLOCK_HEADER_BYTES : z->wanted);
}

static unpack_result run_library(zstd_state *z, transfer *t) {
    ZSTD_inBuffer in = {t->in, input_length(z, t), 0};
    ZSTD_outBuffer out = {t->out, t->out_left, 0};
    z->wanted = ZSTD_decompressStream(z->context, &out, &in);
    z->may_hold_output = out.pos == out.size;
    transfer_leave(t, t->in_left - (ZSTD_isError(z->wanted) ? in.size : in.pos), out.size - out.pos);
    switch (ZSTD_getErrorCode(z->wanted)) {
    case ZSTD_error_no_error:
        return z->wanted == 0 ? UNPACK_MEMBER_ENDED : UNPACK_GOES_ON;
    case ZSTD_error_frameParameter_windowTooLarge:
        return UNPACK_WINDOW_TOO_LARGE;
    case ZSTD_error_dictionary_wrong:
        return UNPACK_UNSUPPORTED;
    case ZSTD_error_memory_allocation:
        return UNPACK_NO_MEMORY;
    default:
        return UNPACK_CORRUPT;
    }
}

static unpack_result zstd_step(void *state, unpack_context *c, transfer *t) {
    (void)c;
    zstd_state *z = state;
    unpack_result result = z->may_hold_output ? run_library(z, t) : UNPACK_GOES_ON;
    return result == UNPACK_GOES_ON && t->in_left > 0 && t->out_left > 0 ? run_library(z, t) : result;
}

static void zstd_end(void *state) {
    ZSTD_freeDCtx(((zstd_state *)state)->context);
}

const decompressor zstd_decompressor = {.state_size = sizeof(zstd_state),
                                        .begin = zstd_begin,
                                        .step = zstd_step,
                                        .end = zstd_end,
                                        .restarting_member = {MAGIC_BYTES("\x28\xb5\x2f\xfd")}};
