#include "signals.h"

#include <errno.h>
#include <signal.h>
#include <unistd.h>

/* A write to a stalled terminal or socket cannot see the cancel token, so the time for cleaning up is
 * bounded. */
enum { GRACE_SECONDS = 10 };

static cancel_token work;
static atomic_int interrupt;

static void handle(int number, void (*handler)(int)) {
    sigaction(number, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART}, NULL);
}

void signals_die_if_interrupted(void) {
    if (interrupt != 0) {
        handle(interrupt, SIG_DFL);
        raise(interrupt);
    }
}

static void on_grace_over(int number) {
    (void)number;
    signals_die_if_interrupted();
}

static void on_interrupt(int number) {
    int saved_errno = errno;
    int none = 0;
    if (atomic_compare_exchange_strong(&interrupt, &none, number)) {
        work.cancelled = true;
        handle(SIGALRM, on_grace_over);
        alarm(GRACE_SECONDS);
    }
    errno = saved_errno;
}

/* Unlike SIG_IGN, this is not handed down to the commands of a job. */
static void do_nothing(int number) {
    (void)number;
}

/* nohup, and a shell's background jobs, rely on an ignored signal staying so. */
static void handle_unless_ignored(int number, void (*handler)(int)) {
    struct sigaction inherited;
    if (sigaction(number, NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN) {
        handle(number, handler);
    }
}

cancel_token *signals_catch(void) {
    handle_unless_ignored(SIGINT, on_interrupt);
    handle_unless_ignored(SIGTERM, on_interrupt);
    handle_unless_ignored(SIGQUIT, on_interrupt);
    handle_unless_ignored(SIGHUP, on_interrupt);
    handle(SIGPIPE, do_nothing);
    handle(SIGXFSZ, do_nothing);
    handle(SIGCHLD, SIG_DFL); /* if it were ignored, the exit status of a job's commands would be lost */
    return &work;
}
