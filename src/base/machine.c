#include "base/machine.h"

#include "base/bytes.h"
#include "base/cgroup.h"

#include <limits.h>
#include <malloc.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

size_t machine_cpus(void) {
    cpu_set_t allowed;
    long cpus = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed)
                                                                    : sysconf(_SC_NPROCESSORS_ONLN);
    return min_size(cpus > 0 ? (size_t)cpus : 1, cgroup_cpus(""));
}

static uint64_t address_space(void) {
    struct rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &limit);
    return limit.rlim_cur;
}

uint64_t machine_memory(void) {
    uint64_t memory = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    return min_size(min_size(memory, address_space()), cgroup_memory(""));
}

void machine_fit_threads_to_address_space(void) {
    enum { STACK_BYTES = 512 * 1024 };
    if (address_space() == RLIM_INFINITY) {
        return;
    }
    mallopt(M_ARENA_MAX, (int)min_size(1 + address_space() / (2 * GIB), INT_MAX));
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    pthread_setattr_default_np(&attributes);
    pthread_attr_destroy(&attributes);
}

void machine_fit_allocator_to(uint64_t memory) {
    enum { LARGE_BLOCK = 4 << 20 };
    if (memory < 256 * MIB) {
        mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK);
        mallopt(M_TRIM_THRESHOLD, LARGE_BLOCK);
    }
}

void machine_move_aside(pthread_t thread) {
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
