/* The libraries that compress, behind one interface. The text is cut into chunks of a fixed size, which are
 * compressed apart and then joined in order: so the bytes that come out do not depend on threads.
 * The levels lean to speed and small memory, since a job compresses many parts at once. */
#ifndef RECUT_CODEC_COMPRESSOR_H
#define RECUT_CODEC_COMPRESSOR_H

#include "base/bytes.h"

typedef struct {
    buffer plain;  /* never empty */
    buffer packed; /* starts empty */
    /* For the codec to pass from compress to join: */
    uint32_t check;
    uint64_t extent;
} packed_chunk;

/* What a file's chunks come to so far. Starts as all zeros. */
typedef struct {
    uint64_t length; /* of their text */
    uint32_t check;
    uint8_t spare_bits, spare_count; /* bzip2: the start of the next byte */
    buffer index;                    /* xz: the sizes of the blocks */
} packed_stream;

#define STREAM_HEADER(literal)                                                                               \
    { (const uint8_t *)(literal), sizeof(literal) - 1 }

/* Used rightly, these libraries fail only for lack of memory. */
typedef struct {
    size_t chunk_bytes;
    size_t working_bytes; /* about what one call of compress takes */
    slice header;
    recut_status (*compress)(packed_chunk *c, recut_error *err); /* on any thread */
    /* In order, before the stream's length counts the chunk. It may rewrite the packed bytes. Or NULL. */
    recut_status (*join)(packed_stream *s, packed_chunk *c, recut_error *err);
    recut_status (*end)(packed_stream *s, buffer *trailer, recut_error *err);
} compressor;

extern const compressor gzip_compressor, bgzf_compressor, zlib_compressor, zstd_compressor, bzip2_compressor,
    xz_compressor;

/* For formats that borrow these of gzip's. TEXT is at most 2G long. */
recut_status gzip_append_member(slice text, buffer *out, recut_error *err);
uint32_t gzip_crc_of(slice text);

#endif
