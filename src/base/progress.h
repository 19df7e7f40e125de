/* How far the work in hand has come, for another thread to show. */
#ifndef RECUT_BASE_PROGRESS_H
#define RECUT_BASE_PROGRESS_H

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

/* Starts as all zeros. Every function here accepts NULL for none. */
typedef struct {
    _Atomic(const char *) phase;  /* a string literal */
    _Atomic uint64_t done, total; /* bytes of this phase; a total of 0 is unknown */
    _Atomic uint64_t records;
} progress;

static inline void progress_begin_phase(progress *p, const char *phase, uint64_t total) {
    if (p != NULL) {
        p->done = 0;
        p->records = 0;
        p->total = total;
        p->phase = phase;
    }
}

static inline void progress_advance(progress *p, uint64_t bytes, uint64_t records) {
    if (p != NULL) {
        p->done += bytes;
        p->records += records;
    }
}

#endif
