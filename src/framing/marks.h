/* Walks the places that a vector search marks, which it finds a chunk at a time. */
#ifndef RECUT_FRAMING_MARKS_H
#define RECUT_FRAMING_MARKS_H

#include "base/bytes.h"
#include "framing/marks_kernel.h"
#include "simd/mask.h"

/* Chunks grow from this size to STEP_BYTES, so that a short walk costs little. */
enum { MARKS_FIRST_CHUNK = 256 };

typedef struct {
    find_marks_kernel *find;
    byte_pair pair;
    const uint8_t *bytes;
    size_t searched, end, chunk;
    size_t next, count;
    uint32_t found[STEP_BYTES + 2 * BLOCK];
} marks;

/* Starts again at FROM. */
static inline void marks_seek(marks *m, size_t from) {
    m->searched = from;
    m->chunk = MARKS_FIRST_CHUNK;
    m->next = m->count = 0;
}

/* BYTES lies in a buffer. */
static inline void marks_open(marks *m, find_marks_kernel *find, byte_pair pair, slice bytes, size_t from) {
    m->find = find;
    m->pair = pair;
    m->bytes = bytes.data;
    m->end = bytes.length - min_size(bytes.length, pair.distance);
    marks_seek(m, from);
}

/* Drops the marks in hand for the next ones; false if there are none. */
static inline bool marks_refill(marks *m) {
    m->next = m->count = 0;
    while (m->count == 0 && m->searched < m->end) {
        size_t to = min_size(m->end, m->searched + m->chunk);
        m->count = m->find(m->bytes, m->searched, to, &m->pair, m->found);
        m->searched = to;
        m->chunk = min_size(2 * m->chunk, STEP_BYTES);
    }
    return m->count > 0;
}

static inline bool marks_next(marks *m, size_t *at) {
    if (UNLIKELY(m->next == m->count) && !marks_refill(m)) {
        return false;
    }
    *at = m->found[m->next++];
    return true;
}

/* The first mark not yet given that is at or after FROM. */
static inline bool marks_next_from(marks *m, size_t from, size_t *at) {
    if (UNLIKELY(from > m->searched)) {
        m->searched = from;
        m->next = m->count;
    }
    while (marks_next(m, at)) {
        if (*at >= from) {
            return true;
        }
    }
    return false;
}

/* Passes WANTED marks, or all that are left. Returns how many; *LAST is the last of them. */
static inline size_t marks_pass(marks *m, size_t wanted, size_t *last) {
    size_t passed = 0;
    while (passed < wanted && (m->next < m->count || marks_refill(m))) {
        size_t step = min_size(wanted - passed, m->count - m->next);
        passed += step;
        m->next += step;
        *last = m->found[m->next - 1];
    }
    return passed;
}

#endif
