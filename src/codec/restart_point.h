/* A place in a compressed or transcoded file from which it can be decoded without what comes before. */
#ifndef RECUT_CODEC_RESTART_POINT_H
#define RECUT_CODEC_RESTART_POINT_H

#include "base/bytes.h"

enum { RESTART_WINDOW_BYTES = 32 * 1024 };

/* The start of a gzip member, a zstd frame, or a bzip2 or xz block; a gzip checkpoint; or the place after a
 * line end or the like in an encoding without state. Plain, and without padding. All zeros is the start of
 * the file, which is a restart point of every file. */
typedef struct {
    uint64_t stored_bit; /* its address in the file, in bits */

    /* The offset of the first byte that is given from here, and the offset at STORED_BIT of the bytes between
     * the decompressor and the transcoder. They are equal unless a file needs both. Decoding only counts on
     * from them, so a point that was found by a search has 0 in both until its true offsets are added. */
    uint64_t decoded, decompressed;

    /* The rest is the codec's, to be stored as it is. */
    uint32_t check;         /* the member's checksum so far */
    uint32_t member_length; /* gzip: the bytes that CHECK covers, modulo 4G */
    uint32_t window_length; /* a gzip checkpoint needs this many of the bytes before it, kept beside it */
    uint32_t flags;
} restart_point;

enum {
    RESTART_INSIDE_MEMBER = 1,
    RESTART_HAS_CHECK = 2, /* a search cannot tell it */
    RESTART_MODE_SHIFT = 8 /* the bits from here up are a setting of the member: xz's kind of check */
};

/* Whether decoding from either gives the same bytes. */
static inline bool restart_points_coincide(const restart_point *a, const restart_point *b) {
    return a->stored_bit == b->stored_bit && ((a->flags ^ b->flags) & ~(uint32_t)RESTART_HAS_CHECK) == 0;
}

#endif
