/* What the first bytes of a stream say about the rest. It refers to no codec library. */
#ifndef RECUT_SOURCE_MAGIC_H
#define RECUT_SOURCE_MAGIC_H

#include "base/bytes.h"

/* No magic number reaches further than this. */
enum { MAGIC_REACH = 272 };

typedef enum { NOT_PACKED, PACKED_GZIP, PACKED_ZSTD, PACKED_BZIP2, PACKED_XZ } packing;

/* It has a packing, or is a byte-order mark, or else has advice: it is a format that holds no text. */
typedef struct {
    const char *name;       /* a mark's is that of its encoding */
    const char *low, *high; /* each byte lies between these; a NULL HIGH is LOW */
    size_t length, offset;
    packing packing;
    bool is_mark;
    const char *advice;
} magic_number;

/* The magic number in HEAD, or NULL. */
const magic_number *magic_find(slice head);

/* Whether HEAD ends inside what may yet be a magic number at its start. */
bool magic_is_undecided(slice head);

#endif
