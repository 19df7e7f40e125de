/* What this process is allowed to use, control groups and resource limits included. */
#ifndef RECUT_BASE_MACHINE_H
#define RECUT_BASE_MACHINE_H

#include <stddef.h>
#include <stdint.h>

size_t machine_cpus(void);
uint64_t machine_memory(void);

#endif
