/* How kernels turn masks of record begins and ends into spans. A kernel only vouches for plainly valid
 * records: it stops at its first doubt, and the framing's byte-at-a-time code settles that. */
#ifndef RECUT_FRAMING_SPAN_WRITER_H
#define RECUT_FRAMING_SPAN_WRITER_H

#include "framing/scan.h"
#include "simd/mask.h"

/* A kernel's work: from a record's first byte, the records that are seen to end before TO. */
typedef struct {
    const uint8_t *bytes;
    size_t from, to;
    span *spans;
    size_t room;
} kernel_run;

/* With this much room, a kernel stops at the block in which a second record begins. */
enum { KERNEL_LEAST_ROOM = 2 * BLOCK };

typedef struct {
    size_t records;
    bool doubts; /* else it came to the end of the bytes or of the room */
} kernel_outcome;

/* Starting a kernel costs more than a short record does. So where its first record draws a doubt time after
 * time, it sits out ever more turns. Starts as all zeros. */
typedef struct {
    uint32_t failures, turns_off;
} kernel_pace;

static inline bool kernel_pace_allows(kernel_pace *pace) {
    bool allows = pace->turns_off == 0;
    pace->turns_off -= !allows;
    return allows;
}

static inline void kernel_pace_note(kernel_pace *pace, kernel_outcome outcome) {
    enum { MOST_TURNS_OFF = 32 };
    pace->failures = outcome.records == 0 && outcome.doubts ? pace->failures + 1 : 0;
    pace->turns_off = (uint32_t)min_size(pace->failures / 2, MOST_TURNS_OFF);
}

/* From the scan's cut up to TO, but not so far that a record could be too long. It adds nothing to the
 * findings until it is taken. */
static inline recut_status kernel_run_open(kernel_run *run, const framing *f, const scan *s, size_t to,
                                           recut_error *err) {
    buffer *spans = &s->found->spans;
    TRY(buffer_reserve(spans, 1024 * sizeof(span), err));
    *run = (kernel_run){s->bytes, s->at, min_size(to, s->at + f->max_record + 1),
                        (span *)(void *)(spans->data + spans->length),
                        (spans->capacity - spans->length) / sizeof(span)};
    return RECUT_OK;
}

/* Returns the end of the last record; there is one. */
static inline size_t kernel_run_take(const kernel_run *run, kernel_outcome outcome, findings *found) {
    found->spans.length += outcome.records * sizeof(span);
    return run->spans[outcome.records - 1].end;
}

typedef struct {
    span *begun, *ended;
    const span *full;
} span_writer;

ALWAYS_INLINE span_writer span_writer_of(const kernel_run *run) {
    return (span_writer){run->spans, run->spans, run->spans + run->room - KERNEL_LEAST_ROOM + 1};
}

ALWAYS_INLINE bool span_writer_is_full(const span_writer *w) {
    return w->begun > w->full;
}

/* Writes two at a time, needed or not, so that the loop seldom branches on the data. */
ALWAYS_INLINE void span_writer_put(span_writer *w, size_t at, uint64_t begins, uint64_t ends) {
    span *begun = w->begun;
    span *ended = w->ended;
    w->begun += mask_count(begins);
    w->ended += mask_count(ends);
    do {
#pragma GCC unroll 2
        for (int i = 0; i < 2; i++) {
            (begun++)->begin = (uint32_t)at + mask_first_or_any(begins);
            (ended++)->end = (uint32_t)at + mask_first_or_any(ends);
            begins &= begins - 1;
            ends &= ends - 1;
        }
    } while (UNLIKELY((begins | ends) != 0));
}

#endif
