/* What the first bytes of a stream say about the rest. */
#ifndef RECUT_SOURCE_SIGNATURE_H
#define RECUT_SOURCE_SIGNATURE_H

#include "source/decompressor.h"

/* No signature reaches further than this. */
enum { SIGNATURE_REACH = 272 };

/* It has a decompressor, or is a byte-order mark, or else has advice: it is a format that holds no text. */
typedef struct {
    const char *name;       /* a mark's is that of its encoding */
    const char *low, *high; /* each byte lies between these; a NULL HIGH is LOW */
    size_t length, offset;
    const decompressor *decompressor;
    bool is_mark;
    const char *advice;
} signature;

/* The signature in HEAD, or NULL. */
const signature *signature_in(slice head);

/* Whether HEAD ends inside what may yet be a signature at its start. */
bool signature_is_undecided(slice head);

#endif
