/* Each chunk is a frame that gives its size and its checksum. */
#include "codec/compressor.h"

#include <zstd.h>

static recut_status append_frame(slice text, buffer *out, recut_error *err) {
    size_t length = ZSTD_compressBound(text.length);
    TRY(buffer_reserve(out, length, err));
    ZSTD_CCtx *context = ZSTD_createCCtx();
    bool done = context != NULL && !ZSTD_isError(ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1)) &&
                !ZSTD_isError(length = ZSTD_compress2(context, out->data + out->length, length, text.data,
                                                      text.length));
    ZSTD_freeCCtx(context);
    out->length += done ? length : 0;
    return done ? RECUT_OK : FAIL_MEMORY(err);
}

static recut_status zstd_compress(packed_chunk *c, recut_error *err) {
    return append_frame(buffer_slice(&c->plain), &c->packed, err);
}

/* A file needs one frame at least. */
static recut_status zstd_end(packed_stream *s, buffer *trailer, recut_error *err) {
    return s->length == 0 ? append_frame(slice_of(""), trailer, err) : RECUT_OK;
}

const compressor zstd_compressor = {2 * MIB, 2 * MIB, STREAM_HEADER(""), zstd_compress, NULL, zstd_end};
