/* The bytes that are to be decoded, for several decoders that are each at a place of their own. One thread at
 * a time is the leader, and only it reads a stream without random access; what others are to see of that is
 * kept in a backlog. */
#ifndef RECUT_SOURCE_CODED_INPUT_H
#define RECUT_SOURCE_CODED_INPUT_H

#include "source/page_list.h"
#include "source/stream.h"

/* Starts as zeros, but for UNDER and LOCK. */
typedef struct {
    stream *under;
    bool keeps_backlog;
    pthread_mutex_t lock; /* guards the pages' links and the offsets, which only the leader changes */
    page_list backlog, spares;
    uint64_t begin, end; /* of the backlog, whose pages are full but for the last */
} coded_input;

typedef enum {
    FETCH_WAITING, /* by the leader */
    FETCH_READY,   /* by the leader, which takes what needs no wait */
    FETCH_AHEAD    /* by any thread, which takes what the leader has loaded */
} fetch_mode;

/* Gives bytes from OFFSET. The leader never passes over any. Giving none without *ENDED means "not yet". */
recut_status coded_input_fetch(coded_input *in, fetch_mode mode, uint64_t offset, uint8_t *bytes,
                               size_t capacity, size_t *got, bool *ended, recut_error *err);

/* The rest is for the leader. */

/* The bytes from OFFSET, which the leader is to fetch next, are from now on kept for others. */
void coded_input_share(coded_input *in, uint64_t offset);

/* Forgets the bytes before NEEDED, and loads those before WANTED that need no wait. */
void coded_input_slide(coded_input *in, uint64_t needed, uint64_t wanted);

/* Closes the stream. */
void coded_input_close(coded_input *in);

#endif
