/* The libraries that decompress, behind one interface. Each works on one member of a file at a time. */
#ifndef RECUT_CODEC_DECOMPRESSOR_H
#define RECUT_CODEC_DECOMPRESSOR_H

#include "base/transfer.h"
#include "codec/magic_pattern.h"
#include "codec/restart_point.h"
#include "codec/running_check.h"

typedef enum {
    UNPACK_GOES_ON,
    UNPACK_AT_BLOCK,     /* a restart point inside the member, with all the bytes before it given out */
    UNPACK_MEMBER_ENDED, /* with all its bytes given out and its checksum right */
    UNPACK_CORRUPT,
    UNPACK_UNSUPPORTED, /* sound, but it needs a dictionary, a filter or a check that is not at hand */
    UNPACK_WINDOW_TOO_LARGE,
    UNPACK_NO_MEMORY
} unpack_result;

/* What a decompressor shares with its caller. */
typedef struct {
    uint64_t most_window;
    bool makes_checkpoints; /* gzip is to stop at its blocks */
    running_check check;    /* of bzip2 and xz */
    uint32_t mode;          /* see RESTART_MODE_SHIFT */
    int block_bit;          /* at a block: how many bits after the input's position it starts, or before */
} unpack_context;

/* A search sees this many bytes from each place that it looks at, unless the file ends. */
enum { RESTART_SEARCH_REACH = 64 };

/* The state starts as zeros. The bytes that come before a failure are not to depend on the room for output;
 * only ISA-L's can, by the length of one match. */
typedef struct {
    size_t state_size;
    bool may_be_padded; /* with zeros, after a member */
    /* Before each member; false if memory is short. */
    bool (*begin)(void *state, unpack_context *c);
    /* Moves neither side only if it needs more input. */
    unpack_result (*step)(void *state, unpack_context *c, transfer *t);
    void (*end)(void *state);

    /* Restart points. A format may have neither kind. */
    magic_pattern restarting_member; /* a member that starts like this is one */
    /* In place of begin, at a block. The input starts with the byte that holds the point's bit. */
    bool (*resume)(void *state, unpack_context *c, const restart_point *point, const uint8_t *window);
    /* NULL, or what a point needs besides the context. WINDOW may be NULL. */
    void (*describe)(void *state, restart_point *point, uint8_t *window);
    /* NULL, or the first bit in the first COUNT of BYTES at which a block seems to start; SIZE_MAX for none.
     * BYTES start at OFFSET of the file. */
    size_t (*find_block)(slice bytes, size_t count, uint64_t offset);
    /* NULL, or the mode of the member that starts HEAD. */
    uint32_t (*mode_of)(slice head);
} decompressor;

extern const decompressor gzip_decompressor, zlib_decompressor, zstd_decompressor, bzip2_decompressor,
    xz_decompressor;

/* A zlib header is two bytes that text can start with, so these tell by inflating what follows. */
enum { ZLIB_TRIAL_BYTES = 512 };
magic_match zlib_match_header(slice head);
magic_match zlib_match_data(slice head);

#endif
