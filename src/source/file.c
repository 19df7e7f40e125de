#include "source/file.h"

#include "base/diagnostic.h"
#include "base/escape.h"
#include "base/os.h"
#include "base/platform/pipes.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* A file's head is looked at several times, and is all there is of a small file, so it is read only once. */
enum { HEAD_BYTES = 4096, TAIL_BYTES = 256, PIPE_BYTES = 1024 * 1024, NO_DESCRIPTOR = -1 };

typedef struct {
    stream stream;
    const char *name;
    int fd;
    bool owns_fd;
    progress *progress;
    const cancel_token *stopping;

    uint64_t origin;   /* where in the file the stream starts */
    uint64_t position; /* of read */
    slice held;        /* the first bytes, or all of those in memory */
    bool pipe_ended;   /* a terminal says so only once */
    int pipe_errno;    /* a failure that is reported after the bytes before it */

    /* As they were when it was opened. */
    uint64_t opened_size;
    struct timespec modified;
    uint8_t tail[TAIL_BYTES];
    uint8_t head[];
} file_stream;

static void close_file(stream *s) {
    file_stream *f = (file_stream *)s;
    if (f->owns_fd) {
        close(f->fd);
    }
    free(f);
}

static recut_status read_at(stream *s, uint64_t offset, uint8_t *bytes, size_t length, recut_error *err) {
    const file_stream *f = (file_stream *)s;
    if (length == 0) {
        return RECUT_OK;
    }
    if (offset + length <= f->held.length) {
        memcpy(bytes, f->held.data + offset, length);
        return RECUT_OK;
    }
    ssize_t got = os_pread_all(f->fd, bytes, length, f->origin + offset);
    if (got < 0) {
        return FAIL_OS(err, errno, "%s: cannot read", ESCAPED(f->name));
    }
    if ((size_t)got < length) {
        return FAIL_AS(err, FILE_SHRANK, f->name);
    }
    return RECUT_OK;
}

static recut_status read_in_order(stream *s, uint8_t *bytes, size_t capacity, size_t *got, recut_error *err) {
    file_stream *f = (file_stream *)s;
    size_t length = min_size(capacity, s->size - f->position);
    *got = 0;
    TRY(read_at(s, f->position, bytes, length, err));
    f->position += length;
    progress_advance(f->progress, length, 0);
    *got = length;
    return RECUT_OK;
}

static bool file_has_grown(stream *s) {
    const file_stream *f = (file_stream *)s;
    struct stat now;
    return fstat(f->fd, &now) == 0 && (uint64_t)now.st_size > f->origin + s->size;
}

static bool still_holds(const file_stream *f, uint64_t offset, slice bytes) {
    uint8_t now[HEAD_BYTES];
    ssize_t got = os_pread_all(f->fd, now, bytes.length, f->origin + offset);
    return got < 0 || slice_equal((slice){now, (size_t)got}, bytes);
}

/* Appending changes the time too, so a file that has grown is judged by its two old ends. One that was read
 * in a single call is past harm. */
static bool file_was_overwritten(stream *s) {
    const file_stream *f = (file_stream *)s;
    struct stat now;
    if (s->size <= f->held.length || fstat(f->fd, &now) != 0) {
        return false;
    }
    if ((uint64_t)now.st_size <= f->opened_size) {
        return (uint64_t)now.st_size < f->opened_size || now.st_mtim.tv_sec != f->modified.tv_sec ||
               now.st_mtim.tv_nsec != f->modified.tv_nsec;
    }
    return !still_holds(f, 0, f->held) ||
           !still_holds(f, f->opened_size - f->origin - TAIL_BYTES, (slice){f->tail, TAIL_BYTES});
}

static recut_status open_again(stream *s, const cancel_token *stopping, stream **opened, recut_error *err) {
    file_stream *copy = os_malloc(sizeof *copy);
    if (copy == NULL) {
        return FAIL_MEMORY(err);
    }
    *copy = *(file_stream *)s;
    copy->owns_fd = false;
    copy->progress = NULL;
    copy->stopping = stopping;
    copy->position = 0;
    *opened = &copy->stream;
    return RECUT_OK;
}

/* Takes what arrives within WAIT_MS, which may be nothing. */
static size_t take_from_pipe(file_stream *f, uint8_t *bytes, size_t capacity, int wait_ms) {
    struct pollfd wanted = {.fd = f->fd, .events = POLLIN};
    int ready = poll(&wanted, 1, wait_ms);
    if (ready == 0) {
        return 0;
    }
    ssize_t got = ready < 0 ? -1 : os_read(f->fd, bytes, capacity);
    if (got < 0) {
        f->pipe_errno = errno == EINTR || errno == EAGAIN ? 0 : errno;
        return 0;
    }
    f->pipe_ended = got == 0;
    return (size_t)got;
}

static size_t read_ready_pipe(stream *s, uint8_t *bytes, size_t capacity) {
    file_stream *f = (file_stream *)s;
    size_t got = 0;
    for (size_t taken = 1; taken > 0 && got < capacity && !f->pipe_ended && f->pipe_errno == 0;
         got += taken) {
        taken = take_from_pipe(f, bytes + got, capacity - got, 0);
    }
    progress_advance(f->progress, got, 0);
    return got;
}

static recut_status read_pipe(stream *s, uint8_t *bytes, size_t capacity, size_t *got, recut_error *err) {
    file_stream *f = (file_stream *)s;
    *got = 0;
    while (*got == 0 && !f->pipe_ended && f->pipe_errno == 0) {
        if (is_cancelled(f->stopping)) {
            return FAIL_CANCELLED(err);
        }
        *got = take_from_pipe(f, bytes, capacity, CANCEL_POLL_MS);
    }
    progress_advance(f->progress, *got, 0);
    *got += read_ready_pipe(s, bytes + *got, capacity - *got);
    if (*got == 0 && f->pipe_errno != 0) {
        return FAIL_OS(err, f->pipe_errno, "%s: cannot read", ESCAPED(f->name));
    }
    return RECUT_OK;
}

/* Files such as those in /proc misstate their size. They stay like pipes. */
static recut_status allow_random_access(file_stream *f, const struct stat *facts, recut_error *err) {
    uint64_t file_size = f->opened_size = (uint64_t)facts->st_size;
    f->modified = facts->st_mtim;
    off_t origin = f->owns_fd ? 0 : lseek(f->fd, 0, SEEK_CUR);
    if (origin < 0) {
        return RECUT_OK;
    }
    f->origin = min_size((uint64_t)origin, file_size);
    uint64_t size = file_size - f->origin;
    size_t expected = min_size(size, HEAD_BYTES);
    ssize_t got = os_pread_all(f->fd, f->head, max_size(expected, 1), f->origin);
    if (got < 0 ||
        (size > HEAD_BYTES && os_pread_all(f->fd, f->tail, TAIL_BYTES, file_size - TAIL_BYTES) < 0)) {
        return FAIL_OS(err, errno, "%s: cannot read", ESCAPED(f->name));
    }
    if ((size_t)got == expected) {
        f->held = (slice){f->head, expected};
        f->stream = (stream){.read = read_in_order,
                             .read_at = read_at,
                             .size = size,
                             .has_grown = file_has_grown,
                             .was_overwritten = file_was_overwritten,
                             .open_again = open_again,
                             .close = close_file};
    }
    return RECUT_OK;
}

/* Without O_NONBLOCK, opening a named pipe would wait for a writer where nothing could cancel it. */
static recut_status attach(file_stream *f, const char *path, recut_error *err) {
    f->fd = is_standard_input(path) ? STDIN_FILENO : os_open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY, 0);
    f->owns_fd = f->fd >= 0 && !is_standard_input(path);
    struct stat facts;
    if (f->fd < 0 || fstat(f->fd, &facts) != 0) {
        return FAIL_OS(err, errno, "%s: cannot open", ESCAPED(f->name));
    }
    if (S_ISFIFO(facts.st_mode)) {
        /* The writer can then run on while a range is framed. */
        platform_widen_pipe(f->fd, PIPE_BYTES);
    }
    return S_ISREG(facts.st_mode) ? allow_random_access(f, &facts, err) : RECUT_OK;
}

recut_status file_open(const char *path, progress *bytes_read, const cancel_token *stopping, stream **opened,
                       recut_error *err) {
    *opened = NULL;
    file_stream *f = os_malloc(sizeof *f + HEAD_BYTES);
    if (f == NULL) {
        return FAIL_MEMORY(err);
    }
    *f = (file_stream){.stream = {.read = read_pipe, .read_ready = read_ready_pipe, .close = close_file},
                       .name = name_of_path(path),
                       .progress = bytes_read,
                       .stopping = stopping};
    recut_status status = attach(f, path, err);
    if (status != RECUT_OK) {
        close_file(&f->stream);
        return status;
    }
    *opened = &f->stream;
    return RECUT_OK;
}

recut_status file_open_bytes(slice bytes, progress *bytes_read, stream **opened, recut_error *err) {
    *opened = NULL;
    file_stream *f = os_malloc(sizeof *f);
    if (f == NULL) {
        return FAIL_MEMORY(err);
    }
    *f = (file_stream){.stream = {.read = read_in_order,
                                  .read_at = read_at,
                                  .size = bytes.length,
                                  .open_again = open_again,
                                  .close = close_file},
                       .name = "memory",
                       .fd = NO_DESCRIPTOR,
                       .progress = bytes_read,
                       .held = bytes};
    *opened = &f->stream;
    return RECUT_OK;
}
