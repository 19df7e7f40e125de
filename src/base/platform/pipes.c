#include "base/platform/pipes.h"

#include "base/platform/libc.h"

#include <fcntl.h>
#include <stdio.h>

#if PLATFORM_LINUX

int platform_pipe(int ends[2]) {
    return pipe2(ends, O_CLOEXEC);
}

void platform_pause_new_pipes(void) {}

void platform_resume_new_pipes(void) {}

void platform_widen_pipe(int fd, int bytes) {
    if (fcntl(fd, F_GETPIPE_SZ) < bytes) {
        fcntl(fd, F_SETPIPE_SZ, bytes);
    }
}

int platform_reopen_nonblocking(int fd) {
    char link[sizeof "/proc/self/fd/-2147483648"];
    snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
    return open(link, O_WRONLY | O_NONBLOCK | O_CLOEXEC);
}

int platform_poll(struct pollfd *wanted, nfds_t count, long microseconds) {
    return ppoll(wanted, count, &(struct timespec){microseconds / 1000000, microseconds % 1000000 * 1000},
                 NULL);
}

#else

static pthread_mutex_t making_pipe = PTHREAD_MUTEX_INITIALIZER;

int platform_pipe(int ends[2]) {
    pthread_mutex_lock(&making_pipe);
    int result = pipe(ends);
    for (int i = 0; result == 0 && i < 2; i++) {
        fcntl(ends[i], F_SETFD, FD_CLOEXEC);
    }
    pthread_mutex_unlock(&making_pipe);
    return result;
}

void platform_pause_new_pipes(void) {
    pthread_mutex_lock(&making_pipe);
}

void platform_resume_new_pipes(void) {
    pthread_mutex_unlock(&making_pipe);
}

void platform_widen_pipe(int fd, int bytes) {
    (void)fd, (void)bytes;
}

/* Opening /dev/fd may only duplicate the descriptor, and the copy would share its flags. */
int platform_reopen_nonblocking(int fd) {
    (void)fd;
    errno = ENOTSUP;
    return -1;
}

int platform_poll(struct pollfd *wanted, nfds_t count, long microseconds) {
    return poll(wanted, count, (int)((microseconds + 999) / 1000));
}

#endif

#ifdef __APPLE__

/* Here the signal goes to any thread of the process, but a descriptor can be told not to raise it. */
sigpipe_hold platform_hold_sigpipe(int fd) {
    sigpipe_hold hold = {.fd = fd, .setting = fcntl(fd, F_GETNOSIGPIPE)};
    fcntl(fd, F_SETNOSIGPIPE, 1);
    return hold;
}

void platform_release_sigpipe(const sigpipe_hold *hold, bool broke) {
    (void)broke;
    fcntl(hold->fd, F_SETNOSIGPIPE, hold->setting);
}

#else

static sigset_t only_sigpipe(void) {
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGPIPE);
    return set;
}

/* The signal goes to the thread that wrote, so that thread can hold it off and then take it unseen. */
sigpipe_hold platform_hold_sigpipe(int fd) {
    sigpipe_hold hold = {.fd = fd};
    sigset_t sigpipe = only_sigpipe();
    pthread_sigmask(SIG_BLOCK, &sigpipe, &hold.mask);
    return hold;
}

void platform_release_sigpipe(const sigpipe_hold *hold, bool broke) {
    if (broke) {
        sigset_t sigpipe = only_sigpipe();
        sigtimedwait(&sigpipe, NULL, &(struct timespec){0});
    }
    pthread_sigmask(SIG_SETMASK, &hold->mask, NULL);
}

#endif
