/* What the first bytes of a stream say about the rest. */
#ifndef RECUT_SOURCE_MAGIC_H
#define RECUT_SOURCE_MAGIC_H

#include "codec/codec.h"

/* No magic number reaches further than this. */
enum { MAGIC_REACH = ZLIB_TRIAL_BYTES };

/* A byte-order mark, or else a format that holds no text and is not read. */
typedef struct {
    const char *name; /* a mark's is that of its encoding */
    magic_pattern pattern;
    const char *advice; /* NULL for a mark */
} magic_number;

/* The magic number in HEAD, or NULL. Those of codecs are left to codec_of_head. */
const magic_number *magic_find(slice head);

/* Whether a file that starts with HEAD is read as anything but its own bytes. */
static inline bool magic_is_present(slice head) {
    return codec_of_head(head) != CODEC_NONE || magic_find(head) != NULL;
}

/* Whether HEAD ends inside what may yet be a magic number at its start, a codec's included. */
bool magic_is_undecided(slice head);

#endif
