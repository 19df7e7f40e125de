/* The libraries that compress, behind one interface. */
#ifndef RECUT_CODEC_COMPRESSOR_H
#define RECUT_CODEC_COMPRESSOR_H

#include "base/transfer.h"

/* The state starts as zeros. Used rightly, these libraries fail only for lack of memory. */
typedef struct {
    size_t state_size;
    bool (*begin)(void *state);
    /* Needs input unless T's is the last. RECUT_END once all output is given; else RECUT_OK or
     * RECUT_NO_MEMORY. */
    recut_status (*step)(void *state, transfer *t);
    void (*end)(void *state); /* also after a failed begin */
} compressor;

extern const compressor gzip_compressor, zlib_compressor, zstd_compressor, bzip2_compressor, xz_compressor;

#endif
