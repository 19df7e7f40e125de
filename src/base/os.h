/* The system calls that tests can make fail. Each behaves as its namesake does, errno included, except that
 * descriptors are close-on-exec and interrupted calls are repeated. Memory is released with free. */
#ifndef RECUT_BASE_OS_H
#define RECUT_BASE_OS_H

#include "base/platform/libc.h"
#include "base/platform/process.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

typedef enum {
    OS_ALLOCATE,
    OS_OPEN, /* files, pipes and new directories */
    OS_READ,
    OS_WRITE,
    OS_SYNC,
    OS_RENAME,
    OS_THREAD,
    OS_SPAWN,
    OS_CALL_KINDS
} os_call;

/* NULL outside tests. Returns 0 to let a call through, or the errno that it is to fail with. */
extern int (*os_fault_hook)(os_call call);

/* For a call that has no wrapper here: true, with errno set, if a test wants it to fail. */
bool os_faulted(os_call call);

void *os_malloc(size_t size);
void *os_calloc(size_t count, size_t size);
void *os_realloc(void *memory, size_t size);
char *os_strdup(const char *string);

int os_open(const char *path, int flags, mode_t mode);
int os_pipe(int ends[2]);
ssize_t os_read(int fd, void *bytes, size_t length);
ssize_t os_write(int fd, const void *bytes, size_t length);
int os_fsync(int fd);
int os_rename(const char *from, const char *to);

/* These go on after a short transfer; the read is short only at the end of the file. */
ssize_t os_pread_all(int fd, void *bytes, size_t length, uint64_t offset);
int os_pwrite_all(int fd, const void *bytes, size_t length, uint64_t offset);

/* Of the threads that are started from now on; 0 for the usual size. */
extern size_t os_stack_bytes;

/* These return 0 or an errno. */
int os_thread_start(pthread_t *thread, void *(*run)(void *), void *argument);
int os_spawn(const spawn_plan *plan, pid_t *child);

#endif
