/* CPUs and memory. What returns nothing is a hint, and changes no result. */
#ifndef RECUT_BASE_PLATFORM_RESOURCES_H
#define RECUT_BASE_PLATFORM_RESOURCES_H

#include "base/platform/system.h"

#include <pthread.h>
#include <stddef.h>

/* A new thread's stack. 0 leaves it to the system: glibc follows ulimit -s, but others give as little as
 * 128K. */
enum { PLATFORM_STACK_BYTES = PLATFORM_LINUX ? 0 : 8 << 20 };

/* How many CPUs this process may run on; at least one. */
size_t platform_cpus(void);

/* Sends a new thread to another CPU, without binding it there. Linux may otherwise queue it behind its
 * maker for milliseconds, beside an idle CPU. The thread must not yet be able to end, or to start others. */
void platform_move_aside(pthread_t thread);

/* Zeroed pages that cost nothing until they are touched, or NULL. Release them with munmap. */
void *platform_map(size_t size);

void platform_prefer_huge_pages(void *start, size_t size);

/* For pages of platform_map whose bytes will not be read again. Those that lie wholly within are freed. */
void platform_release_pages(const void *start, size_t size);

/* These two tune the allocator of the whole process. */
void platform_limit_arenas(int most);
void platform_give_back_blocks_from(int bytes);

#endif
