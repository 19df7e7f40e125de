/* Compressed data with restart points far closer together than any tool puts them. */
#ifndef RECUT_TESTS_SUPPORT_PACKING_H
#define RECUT_TESTS_SUPPORT_PACKING_H

#include "codec/codec.h"
#include "support/rng.h"

/* Appends TEXT in WHICH, in blocks of 1 to MOST_BLOCK bytes, and in members of a few blocks or of one. */
void pack_in_blocks(rng *d, codec which, slice text, size_t most_block, buffer *stored);

/* The same as one member, if the codec has blocks. */
void pack_member(rng *d, codec which, slice text, size_t most_block, buffer *stored);

#endif
