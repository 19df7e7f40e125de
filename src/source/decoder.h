/* One decoding, from a restart point on. Any thread may take it further, one at a time. */
#ifndef RECUT_SOURCE_DECODER_H
#define RECUT_SOURCE_DECODER_H

#include "source/coded_input.h"
#include "source/coding.h"

enum { DECODER_INPUT_BYTES = 128 * 1024 };

typedef enum {
    NOT_ARRIVED,
    ARRIVED_AT_STOP,
    ARRIVED_AT_LIMIT /* which is a restart point only if it is described as was expected */
} arrival;

typedef struct {
    const coding *coding;
    void *state;

    /* The owner's to set; each starts as NO_BIT. */
    uint64_t stop_bit;  /* it pauses at the first restart point at or after this */
    uint64_t limit_bit; /* and when it has decoded all that lies before this */
    bool drops_input;   /* until the stop; only if self-synchronizing */

    arrival arrived; /* it goes on only once the owner has cleared this */
    uint64_t arrived_bit;
    uint64_t decoded;     /* the offset of the next byte */
    uint64_t checked;     /* and of the first that no checksum has covered; 0 until one has */
    recut_status outcome; /* once it is not RECUT_OK, no further step is taken */
    recut_error failure;

    uint64_t fetched;  /* the offset after the input */
    uint64_t sync_bit; /* if self-synchronizing: the point that has been found for the stop */
    transfer transfer; /* its input lies in INPUT */
    uint8_t input[];
} decoder;

recut_status decoder_open(const coding *c, decoder **opened, recut_error *err);

/* A failure becomes its outcome. */
void decoder_start(decoder *d, const restart_point *point, const uint8_t *window, bool makes_checkpoints);

/* Gives up to CAPACITY bytes. Fewer mean that it has arrived, has an outcome, or has to wait for input; under
 * FETCH_WAITING it does that only while it has given nothing. */
size_t decoder_run(decoder *d, coded_input *in, fetch_mode mode, uint8_t *bytes, size_t capacity);

static inline bool decoder_can_run(const decoder *d) {
    return d->outcome == RECUT_OK && d->arrived == NOT_ARRIVED;
}

/* The offset of the first byte of input that it still needs. */
static inline uint64_t decoder_position(const decoder *d) {
    return d->fetched - d->transfer.in_left;
}

/* Where it has arrived. WINDOW may be NULL. */
restart_point decoder_describe(const decoder *d, uint8_t *window);

void decoder_close(decoder *d);

/* Looks for a restart point in the input from *OFFSET, as far as one fetch into SCRATCH, of
 * DECODER_INPUT_BYTES, reaches. *OFFSET moves on only if none is found, and to UINT64_MAX at the end of the
 * input. */
recut_status coding_search(const coding *c, coded_input *in, fetch_mode mode, uint8_t *scratch,
                           uint64_t *offset, restart_point *point, bool *found, recut_error *err);

#endif
