/* The limits of this process's control groups, of version 1 or 2. */
#ifndef RECUT_BASE_CGROUP_H
#define RECUT_BASE_CGROUP_H

#include <stdint.h>

/* Each gives the tightest limit on the way up to the root group, or UINT64_MAX. ROOT is the folder that holds
 * proc and sys: "" outside tests. */
uint64_t cgroup_cpus(const char *root);
uint64_t cgroup_memory(const char *root);

#endif
