#include "status_line.h"

#include "base/os.h"
#include "base/platform/timed_wait.h"
#include "message.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static const double first_shown_after = 1.0; /* seconds */
enum { TICK_MS = 200 };

static struct {
    bool running;
    bool output_may_show; /* standard output is a terminal, or a pipe to a program that may draw on one */
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    bool stopping; /* under the lock */
    progress progress;
} painter = {.lock = PTHREAD_MUTEX_INITIALIZER};

/* Where a phase stood when it was first seen: its rate is measured from there. */
typedef struct {
    const char *name;
    double time;
    uint64_t done;
} phase_start;

typedef struct {
    char text[32];
} figure;

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static figure in_bytes(double amount) {
    const char *unit = "kMGT";
    for (amount /= 1000; amount >= 1000 && unit[1] != '\0'; amount /= 1000) {
        unit++;
    }
    figure f;
    snprintf(f.text, sizeof f.text, "%.1f %cB", amount, *unit);
    return f;
}

static figure time_left(double bytes, double rate) {
    figure f = {""};
    if (bytes > 0 && bytes < rate * 100 * 3600) {
        unsigned seconds = (unsigned)(bytes / rate) + 1;
        snprintf(f.text, sizeof f.text, "  %u:%02u left", seconds / 60, seconds % 60);
    }
    return f;
}

static void describe(const progress *w, const phase_start *start, char *line, size_t size) {
    uint64_t done = w->done;
    uint64_t total = w->total;
    double rate = done > start->done ? (double)(done - start->done) / (seconds_now() - start->time) : 0;
    figure amount = in_bytes((double)done);
    if (total != 0) {
        snprintf(amount.text, sizeof amount.text, "%" PRIu64 "%%", done < total ? done * 100 / total : 100);
    }
    snprintf(line, size, "%s  %s  %s/s  %" PRIu64 " records%s", start->name, amount.text, in_bytes(rate).text,
             (uint64_t)w->records, time_left((double)total - (double)done, rate).text);
}

static void paint(const progress *w, const phase_start *start) {
    pid_t foreground = tcgetpgrp(STDERR_FILENO);
    if (foreground != -1 && foreground != getpgrp()) {
        return;
    }
    /* A line that wrapped could not be drawn over. */
    char line[128];
    struct winsize screen = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &screen);
    describe(w, start, line, screen.ws_col != 0 ? min_size(screen.ws_col, sizeof line) : sizeof line);
    message_status(line);
}

/* Returns false once it is time to stop. */
static bool wait_a_tick(void) {
    pthread_mutex_lock(&painter.lock);
    while (!painter.stopping && timed_wait(&painter.changed, &painter.lock, TICK_MS)) {
    }
    bool goes_on = !painter.stopping;
    pthread_mutex_unlock(&painter.lock);
    return goes_on;
}

static void *follow(void *context) {
    const progress *w = context;
    double began = seconds_now();
    phase_start start = {0};
    while (wait_a_tick()) {
        const char *phase = w->phase;
        if (phase != start.name || w->done < start.done) {
            start = (phase_start){phase, seconds_now(), w->done};
        } else if (phase != NULL && seconds_now() - began >= first_shown_after) {
            paint(w, &start);
        }
    }
    message_status("");
    return NULL;
}

void status_line_start(const invocation *call) {
    const char *terminal = getenv("TERM");
    bool someone_types = call->input_count == 0 && isatty(STDIN_FILENO);
    if (call->options->quiet || !isatty(STDERR_FILENO) || someone_types ||
        (terminal != NULL && strcmp(terminal, "dumb") == 0)) {
        return;
    }
    struct stat output;
    painter.output_may_show =
        isatty(STDOUT_FILENO) || (fstat(STDOUT_FILENO, &output) == 0 && S_ISFIFO(output.st_mode));
    timed_wait_init(&painter.changed);
    call->options->progress = &painter.progress;
    painter.running = os_thread_start(&painter.thread, follow, &painter.progress) == 0;
}

void status_line_give_way(const invocation *call) {
    const char *path = option_string(&call->options->output);
    if (painter.output_may_show && (path == NULL || strcmp(path, "-") == 0)) {
        status_line_stop();
    }
}

void status_line_stop(void) {
    if (painter.running) {
        painter.running = false;
        pthread_mutex_lock(&painter.lock);
        painter.stopping = true;
        pthread_cond_signal(&painter.changed);
        pthread_mutex_unlock(&painter.lock);
        pthread_join(painter.thread, NULL);
    }
}
