#include "base/machine.h"

#include "base/bytes.h"
#include "base/cgroup.h"
#include "base/os.h"
#include "base/platform/resources.h"

#include <limits.h>
#include <sys/resource.h>
#include <unistd.h>

size_t machine_cpus(void) {
    return min_size(platform_cpus(), cgroup_cpus(""));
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

size_t machine_most_threads(void) {
    enum { BYTES_PER_THREAD = 48 << 20 };
    return max_size(1, address_space() / BYTES_PER_THREAD);
}

void machine_fit_threads_to_address_space(void) {
    if (address_space() == RLIM_INFINITY) {
        return;
    }
    platform_limit_arenas((int)min_size(1 + address_space() / (2 * GIB), INT_MAX));
    os_stack_bytes = 512 * KIB;
}

void machine_fit_allocator_to(uint64_t memory) {
    enum { LARGE_BLOCK = 4 << 20 };
    if (memory < 256 * MIB) {
        platform_give_back_blocks_from(LARGE_BLOCK);
    }
}
