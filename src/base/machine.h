/* What this process is allowed to use, control groups and resource limits included. */
#ifndef RECUT_BASE_MACHINE_H
#define RECUT_BASE_MACHINE_H

#include <stddef.h>
#include <stdint.h>

size_t machine_cpus(void);
uint64_t machine_memory(void);

/* How many threads, with their buffers and codecs, ulimit -v leaves room for; at least one. */
size_t machine_most_threads(void);

/* Each thread reserves 8M for its stack and 64M for an arena of the allocator, and uses little of either.
 * Under ulimit -v this makes them reserve less. It affects the whole process, so it is not for a library. */
void machine_fit_threads_to_address_space(void);

/* The allocator keeps freed blocks of up to 32M, for each thread apart. That is quicker, but where MEMORY is
 * small this makes it give them back. It too affects the whole process. */
void machine_fit_allocator_to(uint64_t memory);

#endif
