/* What this process is allowed to use, control groups and resource limits included. */
#ifndef RECUT_BASE_MACHINE_H
#define RECUT_BASE_MACHINE_H

#include <pthread.h>
#include <stddef.h>
#include <stdint.h>

size_t machine_cpus(void);
uint64_t machine_memory(void);

/* Sends a new thread to another CPU, without binding it there. Linux may otherwise queue it behind its
 * maker for milliseconds, beside an idle CPU. The thread must not yet be able to end, or to start others. */
void machine_move_aside(pthread_t thread);

#endif
