/* Linked into a copy of a program, such as recut_clocked. At exit it prints two numbers on standard error:
 * the seconds of CPU time that only one thread at a time could have spent, and those in all.
 *
 * Only parallel work is timed, so all else counts as ordered: the pool's own work, and whatever no pool runs.
 * What comes before main, and the time of child processes, is left out. */
#include "base/work_kind.h"

#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <time.h>

static int64_t at_start, reading_cost;
static _Atomic int64_t parallel, readings;
static _Thread_local int64_t last_change;

static int64_t nanoseconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static void note_change(work_kind ended) {
    int64_t now = nanoseconds(CLOCK_THREAD_CPUTIME_ID);
    if (ended == WORK_PARALLEL) {
        parallel += now - last_change - reading_cost;
    }
    last_change = now;
    readings++;
}

/* Reading this clock is a system call, whose least cost is taken off again. */
__attribute__((constructor)) static void start(void) {
    reading_cost = INT64_MAX;
    for (int i = 0; i < 100; i++) {
        int64_t before = nanoseconds(CLOCK_THREAD_CPUTIME_ID);
        int64_t cost = nanoseconds(CLOCK_THREAD_CPUTIME_ID) - before;
        reading_cost = cost < reading_cost ? cost : reading_cost;
    }
    work_kind_hook = note_change;
    at_start = nanoseconds(CLOCK_PROCESS_CPUTIME_ID);
}

__attribute__((destructor)) static void report(void) {
    int64_t all = nanoseconds(CLOCK_PROCESS_CPUTIME_ID) - at_start - readings * reading_cost;
    fprintf(stderr, "%.6f %.6f\n", (double)(all - parallel) / 1e9, (double)all / 1e9);
}
