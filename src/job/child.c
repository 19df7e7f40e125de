#include "job/child.h"

#include "base/diagnostic.h"
#include "base/escape.h"
#include "base/os.h"
#include "base/platform/pipes.h"
#include "options/value.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { INPUT, OUTPUT, LOG, PIPES }; /* as the child numbers them */

enum {
    PIPE_BYTES = 256 * 1024, /* few wake-ups, yet what passes through is still in the cache */
    LONGEST_LOG_LINE = 16 * 1024,
    FIRST_PAUSE_US = 50,
    LONGEST_PAUSE_US = CANCEL_POLL_MS * 1000,
    GRACE_US = 250 * 1000 /* for its pipes to close after its exit, and for it to heed SIGTERM */
};

/* The child's end of its input stays open here too: then a write never raises SIGPIPE, and what it left
 * unread can be counted. It is reaped last of all, so that until then its group's number cannot be reused. */
struct child {
    child_plan plan;
    pid_t pid; /* 0 unless it has started and is not yet reaped */
    int ours[PIPES], its[PIPES];
    buffer unended[PIPES]; /* the start of a line */
    uint64_t received;     /* bytes of output */
    long pause_us;
    bool exited;
    child_outcome outcome;
};

static void close_end(int *fd) {
    if (*fd >= 0) {
        close(*fd);
    }
    *fd = -1;
}

static size_t bytes_in_pipe(int fd) {
    int count = 0;
    return fd >= 0 && ioctl(fd, FIONREAD, &count) == 0 ? (size_t)count : 0;
}

static int64_t now_us(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

static recut_status fail_pipe(const child *c, const char *doing, recut_error *err) {
    int reason = errno;
    return FAIL_OS(err, reason, "%s: cannot %s its command", c->plan.name, doing);
}

static recut_status open_pipes(child *c, recut_error *err) {
    for (int i = 0; i < PIPES; i++) {
        int ends[2];
        if (os_pipe(ends) != 0) {
            return fail_pipe(c, "make a pipe to", err);
        }
        c->ours[i] = ends[i == INPUT];
        c->its[i] = ends[i != INPUT];
        fcntl(c->ours[i], F_SETFL, O_NONBLOCK);
        if (i != LOG) {
            platform_widen_pipe(c->ours[i], PIPE_BYTES);
        }
    }
    return RECUT_OK;
}

recut_status child_start(const child_plan *plan, child **started, recut_error *err) {
    child *c = *started = os_malloc(sizeof *c);
    if (c == NULL) {
        return FAIL_MEMORY(err);
    }
    *c = (child){.plan = *plan, .ours = {-1, -1, -1}, .its = {-1, -1, -1}, .pause_us = FIRST_PAUSE_US};
    recut_status status = open_pipes(c, err);
    spawn_plan how = {.arguments = plan->arguments,
                      .environment = plan->environment,
                      .directory = plan->directory,
                      .streams = c->its,
                      .leads_group = !plan->is_hosted,
                      .closes_others = plan->is_hosted};
    int fault = status == RECUT_OK ? os_spawn(&how, &c->pid) : 0;
    close_end(&c->its[OUTPUT]);
    close_end(&c->its[LOG]);
    if (fault != 0) {
        error_set(err, RECUT_TASK, fault, "%s: cannot start %s", plan->name, ESCAPED(plan->arguments[0]));
        status = RECUT_TASK;
    }
    if (status != RECUT_OK) {
        c->pid = 0;
        child_free(c);
        *started = NULL;
    }
    return status;
}

/* TEXT starts a line, and has no LF before FRESH. */
static bool has_longer_line(slice text, size_t fresh, size_t longest) {
    for (size_t start = 0; text.length - start > longest;) {
        size_t from = max_size(start, fresh);
        const uint8_t *end = memrchr(text.data + from, '\n', start + longest + 1 - from);
        if (end == NULL) {
            return true;
        }
        start = (size_t)(end - text.data) + 1;
    }
    return false;
}

static recut_status give_lines(child *c, int which, size_t length, recut_error *err) {
    buffer *text = &c->unended[which];
    TRY((which == OUTPUT ? c->plan.take_output : c->plan.take_log)(c->plan.context,
                                                                   (slice){text->data, length}, err));
    text->length -= length;
    memmove(text->data, text->data + length, text->length);
    return RECUT_OK;
}

static recut_status give_unended_line(child *c, int which, recut_error *err) {
    if (c->unended[which].length == 0) {
        return RECUT_OK;
    }
    TRY(buffer_append(&c->unended[which], "\n", 1, err));
    return give_lines(c, which, c->unended[which].length, err);
}

static recut_status receive(child *c, int which, recut_error *err) {
    buffer *text = &c->unended[which];
    size_t fresh = text->length;
    size_t room = which == OUTPUT ? PIPE_BYTES : LONGEST_LOG_LINE;
    TRY(buffer_reserve(text, room, err));
    ssize_t got = os_read(c->ours[which], text->data + fresh, room);
    if (got < 0) {
        return errno == EAGAIN ? RECUT_OK : fail_pipe(c, "read from", err);
    }
    if (got == 0) {
        close_end(&c->ours[which]);
        c->pause_us = FIRST_PAUSE_US;
        return RECUT_OK;
    }
    text->length += (size_t)got;
    c->received += which == OUTPUT ? (size_t)got : 0;
    if (which == OUTPUT && has_longer_line(buffer_slice(text), fresh, c->plan.longest_line)) {
        return FAIL_AS(err, TASK_LINE_TOO_LONG, NULL, c->plan.name, size_spelled(c->plan.longest_line).text);
    }
    const uint8_t *last = memrchr(text->data + fresh, '\n', (size_t)got);
    if (last != NULL) {
        return give_lines(c, which, (size_t)(last - text->data) + 1, err);
    }
    return which == LOG && text->length >= LONGEST_LOG_LINE ? give_unended_line(c, LOG, err) : RECUT_OK;
}

static recut_status look_for_exit(child *c, recut_error *err) {
    siginfo_t news = {0};
    if (waitid(P_PID, (id_t)c->pid, &news, WEXITED | WSTOPPED | WNOHANG | WNOWAIT) != 0) {
        c->pid = 0;
        return FAIL(err, RECUT_TASK,
                    "%s: how its command ended is lost: SIGCHLD is ignored, or children are reaped elsewhere",
                    c->plan.name);
    }
    if (news.si_code == CLD_STOPPED && (news.si_status == SIGTTIN || news.si_status == SIGTTOU)) {
        return FAIL(err, RECUT_TASK, "%s: its command waits for the terminal, which a task cannot use",
                    c->plan.name);
    }
    c->exited = news.si_pid != 0 && news.si_code != CLD_STOPPED;
    if (c->exited) {
        *(news.si_code == CLD_EXITED ? &c->outcome.exit_status : &c->outcome.signal) = news.si_status;
    }
    return RECUT_OK;
}

/* An exit has no descriptor to wait on, but it closely follows the closing of a pipe: so pauses start short.
 */
static long next_pause_us(child *c) {
    long pause = c->pause_us;
    c->pause_us = c->pause_us < LONGEST_PAUSE_US / 2 ? c->pause_us * 2 : LONGEST_PAUSE_US;
    return pause;
}

/* Waits briefly, then moves what can be moved in each direction. */
static recut_status pump(child *c, slice *unsent, recut_error *err) {
    if (is_cancelled(c->plan.stopping)) {
        return FAIL_CANCELLED(err);
    }
    struct pollfd ready[PIPES] = {{unsent->length > 0 ? c->ours[INPUT] : -1, POLLOUT, 0},
                                  {c->ours[OUTPUT], POLLIN, 0},
                                  {c->ours[LOG], POLLIN, 0}};
    if (platform_poll(ready, PIPES, next_pause_us(c)) < 0 && errno != EINTR) {
        return fail_pipe(c, "wait for", err);
    }
    if (ready[INPUT].revents != 0) {
        ssize_t put = os_write(c->ours[INPUT], unsent->data, unsent->length);
        if (put < 0 && errno != EAGAIN) {
            return fail_pipe(c, "write to", err);
        }
        *unsent = put > 0 ? (slice){unsent->data + put, unsent->length - (size_t)put} : *unsent;
    }
    for (int which = OUTPUT; which <= LOG; which++) {
        if (ready[which].revents != 0) {
            TRY(receive(c, which, err));
        }
    }
    return c->exited ? RECUT_OK : look_for_exit(c, err);
}

recut_status child_write(child *c, slice bytes, recut_error *err) {
    while (bytes.length > 0 && !c->exited) {
        TRY(pump(c, &bytes, err));
    }
    c->outcome.left_input |= bytes.length > 0;
    return bytes.length > 0 ? RECUT_END : RECUT_OK;
}

static bool has_open_pipe(const child *c) {
    return c->ours[OUTPUT] >= 0 || c->ours[LOG] >= 0;
}

/* What the pipes hold at the exit is the child's own, however long it takes to pass on. Only after that does
 * the time start to run for whatever it left behind. */
static recut_status drain(child *c, recut_error *err) {
    slice nothing = {0};
    uint64_t own = c->received + bytes_in_pipe(c->ours[OUTPUT]);
    while (c->received < own) {
        TRY(pump(c, &nothing, err));
    }
    for (int64_t waited = 0; has_open_pipe(c) && waited < GRACE_US;) {
        int64_t before = now_us();
        TRY(pump(c, &nothing, err));
        /* A round that a stalled machine or a slow reader drew out counts as one pause, no more. */
        int64_t took = now_us() - before;
        waited += took < LONGEST_PAUSE_US ? took : LONGEST_PAUSE_US;
    }
    c->outcome.left_process = has_open_pipe(c);
    c->outcome.cut_output = c->ours[OUTPUT] >= 0 && c->received > own;
    TRY(give_unended_line(c, LOG, err));
    return give_unended_line(c, OUTPUT, err);
}

recut_status child_finish(child *c, child_outcome *outcome, recut_error *err) {
    slice nothing = {0};
    close_end(&c->ours[INPUT]);
    while (!c->exited) {
        TRY(pump(c, &nothing, err));
    }
    TRY(drain(c, err));
    c->outcome.left_input |= bytes_in_pipe(c->its[INPUT]) > 0;
    *outcome = c->outcome;
    return RECUT_OK;
}

/* SIGTERM comes first, so that a command can remove its own temporary files. */
static void ask_to_stop(child *c) {
    recut_error ignored;
    kill(c->plan.is_hosted ? c->pid : -c->pid, SIGTERM);
    c->pause_us = FIRST_PAUSE_US;
    int64_t deadline = now_us() + GRACE_US;
    while (look_for_exit(c, &ignored) == RECUT_OK && !c->exited && now_us() < deadline) {
        platform_poll(NULL, 0, next_pause_us(c));
    }
}

void child_free(child *c) {
    if (c == NULL) {
        return;
    }
    if (c->pid != 0 && !c->exited) {
        ask_to_stop(c);
    }
    if (c->pid != 0) {
        kill(-c->pid, SIGKILL);
        kill(c->pid, SIGKILL); /* it may have left its group */
        TEMP_FAILURE_RETRY(waitpid(c->pid, NULL, 0));
    }
    for (int i = 0; i < PIPES; i++) {
        close_end(&c->ours[i]);
        close_end(&c->its[i]);
        buffer_free(&c->unended[i]);
    }
    free(c);
}
