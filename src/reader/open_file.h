/* One open file: its head is read once, and the rest is dealt out as ranges. */
#ifndef RECUT_READER_OPEN_FILE_H
#define RECUT_READER_OPEN_FILE_H

#include "reader/range.h"
#include "source/stream.h"

typedef struct {
    input input;
    stream *bytes;
    uint64_t next; /* the offset of the next range */
    buffer ahead;  /* what reading the head took from the stream */
    size_t dealt;  /* of that */
    bool drained;  /* the stream has nothing more */
} feed;

/* Reads the head. It takes over BYTES and borrows NAME. Close F even if this fails. */
recut_status feed_open(const reading *how, const char *name, stream *bytes, feed *f, recut_error *err);

/* Makes R the next range. Without random access, that reads it; if the read fails, R is empty and broken and
 * ERR describes why, so that the records before the failure can still be given. */
recut_status feed_deal(feed *f, size_t most, range *r, recut_error *err);

/* Reads a range that was dealt, if that did not. Any thread may call it. */
recut_status feed_load(const feed *f, range *r, recut_error *err);

/* Gives the warnings and the verdict on a file that was read whole, up to END. */
recut_status feed_conclude(const feed *f, const reading *how, uint64_t end, framing_tally tally,
                           recut_error *err);

void feed_close(feed *f);

#endif
