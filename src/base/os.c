#include "base/os.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int (*os_fault_hook)(os_call call);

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
    return os_faulted(OS_OPEN) ? -1 : pipe2(ends, O_CLOEXEC);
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

os_link os_link_to(int fd) {
    os_link link;
    snprintf(link.text, sizeof link.text, "/proc/self/fd/%d", fd);
    return link;
}

int os_thread_start(pthread_t *thread, void *(*run)(void *), void *argument) {
    return os_faulted(OS_THREAD) ? errno : pthread_create(thread, NULL, run, argument);
}

int os_spawn(pid_t *child, const char *program, const posix_spawn_file_actions_t *actions,
             const posix_spawnattr_t *attributes, char *const arguments[], char *const environment[]) {
    return os_faulted(OS_SPAWN) ? errno
                                : posix_spawnp(child, program, actions, attributes, arguments, environment);
}
