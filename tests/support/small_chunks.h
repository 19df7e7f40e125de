/* Compressed files whose restart points lie far closer together than any tool puts them. */
#ifndef RECUT_TESTS_SUPPORT_SMALL_CHUNKS_H
#define RECUT_TESTS_SUPPORT_SMALL_CHUNKS_H

#include "base/bytes.h"

typedef enum {
    CHUNKING_NONE,
    CHUNKING_BZIP2_BLOCKS,
    CHUNKING_BZIP2_STREAMS,
    CHUNKING_BGZF,
    CHUNKING_ZSTD_FRAMES,
    CHUNKING_XZ_BLOCKS,
    CHUNKING_GZIP_BLOCKS, /* one member, whose blocks refer back and start at any bit */
    CHUNKING_KINDS
} chunking;

/* Each chunk but the last holds CHUNK bytes of TEXT. The caller frees the result. */
buffer compress_in_chunks(slice text, chunking how, size_t chunk);

#endif
