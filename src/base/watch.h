/* How work in hand is followed and stopped from outside. Any thread, or a signal handler, may use it. */
#ifndef RECUT_BASE_WATCH_H
#define RECUT_BASE_WATCH_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Anything that waits looks at its watch at least this often. */
enum { WATCH_INTERVAL_MS = 50 };

/* All zeros is a fresh watch. Every function here accepts NULL for none. */
typedef struct watch {
    const struct watch *parent; /* cancelling it cancels this one too */
    atomic_bool cancelled;
    _Atomic(const char *) phase;  /* a string literal */
    _Atomic uint64_t done, total; /* bytes of this phase; a total of 0 is unknown */
    _Atomic uint64_t records;
} watch;

static inline bool watch_cancelled(const watch *w) {
    return w != NULL && (w->cancelled || watch_cancelled(w->parent));
}

static inline void watch_begin_phase(watch *w, const char *phase, uint64_t total) {
    if (w != NULL) {
        w->done = 0;
        w->records = 0;
        w->total = total;
        w->phase = phase;
    }
}

static inline void watch_advance(watch *w, uint64_t bytes, uint64_t records) {
    if (w != NULL) {
        w->done += bytes;
        w->records += records;
    }
}

#endif
