/* The text of a bzip2 block, which waits here until its checksum is known.
 *
 * A block holds at most 900,000 symbols, but five of them can stand for a run of 259 equal bytes, so its text
 * may be 46M long. The first 2M are kept as they are and the rest as runs, of which there are hardly more
 * than symbols. That bounds the whole at 4M, and costs ordinary text only a copy. */
#ifndef RECUT_CODEC_HELD_TEXT_H
#define RECUT_CODEC_HELD_TEXT_H

#include "base/transfer.h"

typedef struct {
    uint8_t byte, length;
} byte_run;

/* All zeros is empty. */
typedef struct {
    buffer plain;
    ARRAY_OF(byte_run) runs; /* what follows PLAIN */
    size_t plain_given, runs_given;
} held_text;

/* Makes T's output the room for more text. False here and below if memory is short. */
bool held_text_lend_room(held_text *h, transfer *t);

/* Keeps what was written to that room. */
bool held_text_keep(held_text *h, const transfer *t);

/* Writes as much as fits. True once all is written. */
bool held_text_give(held_text *h, transfer *t);

/* Keeps the memory. */
void held_text_clear(held_text *h);

void held_text_free(held_text *h);

#endif
