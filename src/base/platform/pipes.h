/* Pipes that leak into no child, and whose reader may stall or go away. Failures set errno. */
#ifndef RECUT_BASE_PLATFORM_PIPES_H
#define RECUT_BASE_PLATFORM_PIPES_H

#include <poll.h>
#include <signal.h>
#include <stdbool.h>

/* As pipe, but both ends are close-on-exec. */
int platform_pipe(int ends[2]);

/* Whoever forks does it between these two, so that no pipe is half made at that moment. */
void platform_pause_new_pipes(void);
void platform_resume_new_pipes(void);

/* A hint that the pipe should hold at least so many bytes. */
void platform_widen_pipe(int fd, int bytes);

/* Another descriptor for writing to the pipe, which does not block although FD still does; or -1. */
int platform_reopen_nonblocking(int fd);

/* As poll. The time may be rounded up to a millisecond. */
int platform_poll(struct pollfd *wanted, nfds_t count, long microseconds);

typedef struct {
    sigset_t mask;
    int fd, setting;
} sigpipe_hold;

/* Between these, this thread's writes to FD raise no SIGPIPE. BROKE says that one failed with EPIPE. */
sigpipe_hold platform_hold_sigpipe(int fd);
void platform_release_sigpipe(const sigpipe_hold *hold, bool broke);

#endif
