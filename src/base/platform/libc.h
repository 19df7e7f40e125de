/* Small parts of the C library that not every system has, under their usual names. */
#ifndef RECUT_BASE_PLATFORM_LIBC_H
#define RECUT_BASE_PLATFORM_LIBC_H

#include "base/platform/system.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>

#if !PLATFORM_LINUX
static inline void *platform_memrchr(const void *bytes, int byte, size_t length) {
    for (const unsigned char *at = bytes; length > 0; length--) {
        if (at[length - 1] == (unsigned char)byte) {
            return (void *)(at + length - 1);
        }
    }
    return NULL;
}
#define memrchr platform_memrchr

static inline void *platform_mempcpy(void *to, const void *from, size_t length) {
    return (char *)memcpy(to, from, length) + length;
}
#define mempcpy platform_mempcpy
#endif

#ifndef TEMP_FAILURE_RETRY
#define TEMP_FAILURE_RETRY(call)                                                                             \
    __extension__({                                                                                          \
        long result_;                                                                                        \
        do {                                                                                                 \
            result_ = (long)(call);                                                                          \
        } while (result_ == -1 && errno == EINTR);                                                           \
        result_;                                                                                             \
    })
#endif

/* The usual one spins for a moment before it sleeps. */
#ifndef PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP
#define PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP PTHREAD_MUTEX_INITIALIZER
#endif

#ifdef __APPLE__
#include <crt_externs.h>
#include <xlocale.h>
#define environ (*_NSGetEnviron())
#define st_mtim st_mtimespec
#define UTF8_LOCALE "UTF-8"
#else
#define UTF8_LOCALE "C.UTF-8"
#endif

/* These are in POSIX.1-2024, but glibc declares them only among its own extensions. */
#if defined(__GLIBC__) && !defined(_GNU_SOURCE)
extern char **environ;
void *memmem(const void *haystack, size_t haystack_length, const void *needle, size_t needle_length);
int mkostemp(char *name, int flags);
#endif

#endif
