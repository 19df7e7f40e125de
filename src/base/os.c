#include "base/os.h"

#include "base/platform/pipes.h"
#include "base/platform/resources.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int (*os_fault_hook)(os_call call);
size_t os_stack_bytes;

bool os_faulted(os_call call) {
    int fault = os_fault_hook != NULL ? os_fault_hook(call) : 0;
    if (fault != 0) {
        errno = fault;
    }
    return fault != 0;
}

void *os_malloc(size_t size) {
    return os_faulted(OS_ALLOCATE) ? NULL : malloc(size);
}

void *os_calloc(size_t count, size_t size) {
    return os_faulted(OS_ALLOCATE) ? NULL : calloc(count, size);
}

void *os_realloc(void *memory, size_t size) {
    return os_faulted(OS_ALLOCATE) ? NULL : realloc(memory, size);
}

char *os_strdup(const char *string) {
    return os_faulted(OS_ALLOCATE) ? NULL : strdup(string);
}

int os_open(const char *path, int flags, mode_t mode) {
    return os_faulted(OS_OPEN) ? -1 : (int)TEMP_FAILURE_RETRY(open(path, flags | O_CLOEXEC, mode));
}

int os_pipe(int ends[2]) {
    return os_faulted(OS_OPEN) ? -1 : platform_pipe(ends);
}

ssize_t os_read(int fd, void *bytes, size_t length) {
    return os_faulted(OS_READ) ? -1 : TEMP_FAILURE_RETRY(read(fd, bytes, length));
}

ssize_t os_write(int fd, const void *bytes, size_t length) {
    return os_faulted(OS_WRITE) ? -1 : TEMP_FAILURE_RETRY(write(fd, bytes, length));
}

int os_fsync(int fd) {
    return os_faulted(OS_SYNC) ? -1 : fsync(fd);
}

int os_rename(const char *from, const char *to) {
    return os_faulted(OS_RENAME) ? -1 : rename(from, to);
}

ssize_t os_pread_all(int fd, void *bytes, size_t length, uint64_t offset) {
    size_t done = 0;
    while (done < length) {
        if (os_faulted(OS_READ)) {
            return -1;
        }
        ssize_t got =
            TEMP_FAILURE_RETRY(pread(fd, (char *)bytes + done, length - done, (off_t)(offset + done)));
        if (got <= 0) {
            return got < 0 ? -1 : (ssize_t)done;
        }
        done += (size_t)got;
    }
    return (ssize_t)done;
}

int os_pwrite_all(int fd, const void *bytes, size_t length, uint64_t offset) {
    for (size_t done = 0; done < length;) {
        if (os_faulted(OS_WRITE)) {
            return -1;
        }
        ssize_t put =
            TEMP_FAILURE_RETRY(pwrite(fd, (const char *)bytes + done, length - done, (off_t)(offset + done)));
        if (put < 0) {
            return -1;
        }
        done += (size_t)put;
    }
    return 0;
}

int os_thread_start(pthread_t *thread, void *(*run)(void *), void *argument) {
    if (os_faulted(OS_THREAD)) {
        return errno;
    }
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    size_t stack_bytes = os_stack_bytes != 0 ? os_stack_bytes : PLATFORM_STACK_BYTES;
    if (stack_bytes != 0) {
        pthread_attr_setstacksize(&attributes, stack_bytes);
    }
    int fault = pthread_create(thread, &attributes, run, argument);
    pthread_attr_destroy(&attributes);
    return fault;
}

int os_spawn(const spawn_plan *plan, pid_t *child) {
    return os_faulted(OS_SPAWN) ? errno : platform_spawn(plan, child);
}
