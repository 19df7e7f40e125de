#include "base/platform/resources.h"

#include "base/platform/libc.h"

#include <stdint.h>
#include <sys/mman.h>

static size_t online_cpus(void) {
    long cpus = sysconf(_SC_NPROCESSORS_ONLN);
    return cpus > 0 ? (size_t)cpus : 1;
}

void *platform_map(size_t size) {
    int flags = MAP_PRIVATE | MAP_ANONYMOUS;
#if PLATFORM_LINUX
    flags |= MAP_NORESERVE;
#endif
    void *bytes = mmap(NULL, size, PROT_READ | PROT_WRITE, flags, -1, 0);
    return bytes != MAP_FAILED ? bytes : NULL;
}

#if PLATFORM_LINUX

#include <sched.h>

size_t platform_cpus(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (size_t)CPU_COUNT(&allowed) : online_cpus();
}

void platform_move_aside(pthread_t thread) {
    cpu_set_t allowed;
    int here = sched_getcpu();
    if (here >= 0 && sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        cpu_set_t others = allowed;
        CPU_CLR((size_t)here, &others);
        if (pthread_setaffinity_np(thread, sizeof others, &others) == 0) {
            pthread_setaffinity_np(thread, sizeof allowed, &allowed);
        }
    }
}

void platform_prefer_huge_pages(void *start, size_t size) {
    madvise(start, size, MADV_HUGEPAGE);
}

void platform_release_pages(const void *start, size_t size) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size_t before = (page - (uintptr_t)start % page) % page;
    if (size >= before + page) {
        madvise((char *)start + before, (size - before) / page * page, MADV_DONTNEED);
    }
}

#else

size_t platform_cpus(void) {
    return online_cpus();
}

void platform_move_aside(pthread_t thread) {
    (void)thread;
}

void platform_prefer_huge_pages(void *start, size_t size) {
    (void)start, (void)size;
}

void platform_release_pages(const void *start, size_t size) {
    (void)start, (void)size;
}

#endif

#if PLATFORM_LINUX && defined(__GLIBC__)

#include <malloc.h>

void platform_limit_arenas(int most) {
    mallopt(M_ARENA_MAX, most);
}

void platform_give_back_blocks_from(int bytes) {
    mallopt(M_MMAP_THRESHOLD, bytes);
    mallopt(M_TRIM_THRESHOLD, bytes);
}

#else

void platform_limit_arenas(int most) {
    (void)most;
}

void platform_give_back_blocks_from(int bytes) {
    (void)bytes;
}

#endif
