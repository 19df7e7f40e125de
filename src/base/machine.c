#include "base/machine.h"

#include "base/bytes.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

/* Reads "LIMIT" or "LIMIT PERIOD" (giving their quotient, rounded up). "max" or no file is no limit. */
static uint64_t read_limit(const char *group, const char *name) {
    char text[PATH_MAX + 64];
    snprintf(text, sizeof text, "/sys/fs/cgroup%s/%s", group, name);
    FILE *file = fopen(text, "re");
    if (file == NULL) {
        return UINT64_MAX;
    }
    char *rest = fgets(text, sizeof text, file);
    fclose(file);
    uint64_t limit = rest != NULL ? strtoull(text, &rest, 10) : 0;
    if (limit == 0) {
        return UINT64_MAX;
    }
    uint64_t period = max_size(strtoull(rest, NULL, 10), 1);
    return (limit + period - 1) / period;
}

/* The tightest limit on the way from this process's version 2 control group up to the root. */
static uint64_t control_group_limit(const char *name) {
    char line[PATH_MAX] = "";
    FILE *file = fopen("/proc/self/cgroup", "re");
    if (file == NULL) {
        return UINT64_MAX;
    }
    bool found = false;
    while (!found && fgets(line, sizeof line, file) != NULL) {
        found = strncmp(line, "0::", 3) == 0;
    }
    fclose(file);
    uint64_t limit = UINT64_MAX;
    for (char *end = found ? strchr(line, '\n') : NULL; end != NULL; end = strrchr(line, '/')) {
        *end = '\0';
        limit = min_size(limit, read_limit(line + 3, name));
    }
    return limit;
}

size_t machine_cpus(void) {
    cpu_set_t allowed;
    long cpus = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed)
                                                                    : sysconf(_SC_NPROCESSORS_ONLN);
    return min_size(cpus > 0 ? (size_t)cpus : 1, control_group_limit("cpu.max"));
}

uint64_t machine_memory(void) {
    uint64_t memory = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    struct rlimit address_space;
    if (getrlimit(RLIMIT_AS, &address_space) == 0) {
        memory = min_size(memory, address_space.rlim_cur);
    }
    memory = min_size(memory, read_limit("/memory", "memory.limit_in_bytes"));
    return min_size(memory, control_group_limit("memory.max"));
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
