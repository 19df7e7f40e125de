/* Waits that end after a while, even if the time of day is set back. It is all inline, since the Python
 * extension links with the public functions only. */
#ifndef RECUT_BASE_PLATFORM_TIMED_WAIT_H
#define RECUT_BASE_PLATFORM_TIMED_WAIT_H

#include <pthread.h>
#include <stdbool.h>
#include <time.h>

static inline void timed_wait_init(pthread_cond_t *changed) {
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
#ifndef __APPLE__
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
#endif
    pthread_cond_init(changed, &attributes);
    pthread_condattr_destroy(&attributes);
}

/* As pthread_cond_wait, on a condition from timed_wait_init. Returns false if the time ran out. */
static inline bool timed_wait(pthread_cond_t *changed, pthread_mutex_t *lock, long milliseconds) {
    enum { SECOND = 1000000000 };
    long nanoseconds = milliseconds * 1000000;
#ifdef __APPLE__
    struct timespec span = {nanoseconds / SECOND, nanoseconds % SECOND};
    return pthread_cond_timedwait_relative_np(changed, lock, &span) == 0;
#else
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    nanoseconds += now.tv_nsec;
    struct timespec until = {now.tv_sec + nanoseconds / SECOND, nanoseconds % SECOND};
    return pthread_cond_timedwait(changed, lock, &until) == 0;
#endif
}

#endif
