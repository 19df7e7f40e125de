/* The ways to decode stored bytes, and the checks that they all agree with reading them in order. */
#ifndef RECUT_TESTS_SUPPORT_DECODING_H
#define RECUT_TESTS_SUPPORT_DECODING_H

#include "source/restart.h"
#include "support/rng.h"

typedef struct {
    restart_point point;
    buffer window;
} kept_point;

typedef ARRAY_OF(kept_point) kept_points;

/* All zeros reads a file in order, on one thread. */
typedef struct {
    const char *encoding;
    size_t pipe_size;   /* the most that a read of the stored bytes gives; 0 for a file */
    size_t read_size;   /* of the decoded bytes; 0 for a usual one */
    size_t threads;     /* above 1 to decode ahead */
    size_t chunk_bytes; /* 0 for the usual */
    uint64_t memory;    /* likewise */
    bool races;         /* or else reads often wait until there is no more to decode ahead */
    const kept_points *list;
} decoding_way;

/* Starts as zeros. */
typedef struct {
    buffer text, warnings;
    recut_status status;
    recut_error failure;
    bool is_piped;
    size_t takeovers; /* at least this many chunks took the lead */
} decoded;

/* Replaces *RESULT. */
void decode(slice stored, const decoding_way *way, decoded *result);

/* NULL, or how the two differ. */
const char *decoded_difference(const decoded *a, const decoded *b);

void decoded_free(decoded *result);

/* The restart points that a reading from the start is told of, checkpoints included, up to any failure. */
kept_points record_points(slice stored, const char *encoding, uint64_t spacing);

restart_list list_of_points(const kept_points *points);

void kept_points_free(kept_points *points);

decoding_way random_decoding_way(rng *d, const char *encoding);

/* NULL, or what is wrong with restarting STORED at the points that are recorded and found in it. It may be
 * damaged. IN_ORDER is its reading. */
const char *restart_fault(slice stored, const char *encoding, const decoded *in_order);

#endif
