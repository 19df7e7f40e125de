/* Decoding ahead. A chunk is a decoder that started at a guessed restart point, with what it has decoded so
 * far. It counts only if the leading decoder arrives at that very point and the chunk has not failed; it then
 * takes the lead. So a wrong guess costs time and nothing else, and only the leader ever reports a failure.
 */
#ifndef RECUT_SOURCE_CHUNK_QUEUE_H
#define RECUT_SOURCE_CHUNK_QUEUE_H

#include "source/decoder.h"

/* Its functions are for the leader's thread. */
typedef struct chunk_queue chunk_queue;

typedef struct {
    size_t threads;               /* with the leader's */
    const cancel_token *stopping; /* or NULL */
    uint64_t memory;              /* for the chunks and the backlog together */
    uint64_t chunk_bytes; /* about what a chunk is to decode, where restart points are closer than that */
} chunk_limits;

/* Borrows IN and LIST. Chunks start at the points of LIST from the one at FIRST_LISTED, or are sought if it
 * is NULL; the leader's stop is then this queue's to set. */
recut_status chunk_queue_open(coded_input *in, decoder *leader, const chunk_limits *limits,
                              const restart_list *list, size_t first_listed, chunk_queue **opened,
                              recut_error *err);

/* Loads input for the chunks, and offers the work on them to the idle threads of the caller's pool. */
void chunk_queue_supply(chunk_queue *q, const decoder *leader);

/* *LEADER has arrived at HERE, and is to go on. If a chunk started there, its decoder takes the lead: the
 * result is then true, and what the chunk has decoded is to be drained before that decoder runs. */
bool chunk_queue_pass(chunk_queue *q, decoder **leader, const restart_point *here);

size_t chunk_queue_drain(chunk_queue *q, uint8_t *bytes, size_t capacity);

/* For a list that does not fit: drops every chunk, and makes no more. */
void chunk_queue_give_up(chunk_queue *q);

/* Q may be NULL. */
void chunk_queue_close(chunk_queue *q);

#endif
