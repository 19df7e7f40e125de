/* The libraries that decompress, behind one interface. Each works on one member of a file at a time. */
#ifndef RECUT_CODEC_DECOMPRESSOR_H
#define RECUT_CODEC_DECOMPRESSOR_H

#include "base/transfer.h"

typedef enum {
    UNPACK_GOES_ON,
    UNPACK_MEMBER_ENDED, /* with all its bytes given out and its checksum right */
    UNPACK_CORRUPT,
    UNPACK_WINDOW_TOO_LARGE,
    UNPACK_NO_MEMORY
} unpack_result;

/* The state starts as zeros. */
typedef struct {
    size_t state_size;
    bool may_be_padded; /* with zeros, after a member */
    /* Before each member; false if memory is short. */
    bool (*begin)(void *state, uint64_t most_window);
    /* Moves neither side only if it needs more input. */
    unpack_result (*step)(void *state, transfer *t);
    void (*end)(void *state);
} decompressor;

extern const decompressor gzip_decompressor, zstd_decompressor, bzip2_decompressor, xz_decompressor;

#endif
