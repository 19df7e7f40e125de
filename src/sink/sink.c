#include "sink/sink.h"

#include "base/deferred_write.h"
#include "base/escape.h"
#include "base/os.h"
#include "base/platform/files.h"
#include "base/platform/pipes.h"
#include "sink/chunk_writer.h"
#include "sink/staged_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* From DIRECT_BYTES on, a system call costs less than a copy. */
enum { GATHERED_BYTES = 64 * 1024, DIRECT_BYTES = 16 * 1024, CLOSED = -1 };

#define WRITEBACK_BYTES (8 * MIB)

struct sink {
    char *name;
    int fd;
    bool owns_fd, is_finished;
    bool may_break;     /* a pipe or a socket */
    bool may_stall;     /* a pipe on which a write blocks */
    bool takes_offsets; /* a regular file that was opened for this sink, and not to append */
    uint64_t offset;    /* in such a file, of what is gathered */
    const cancel_token *stopping;
    staged_file staged;
    chunk_writer *compressor; /* or NULL */
    size_t length;            /* of what is gathered: compressed bytes, if there is a compressor */
    uint8_t gathered[];
};

static recut_status fail_to_write(const sink *s, int os_errno, recut_error *err) {
    return FAIL_OS(err, os_errno, "%s: cannot write", ESCAPED(s->name));
}

/* As a write that does not block. A pipe that polls as ready has room for PIPE_BUF bytes. */
static ssize_t write_what_fits(int fd, const void *bytes, size_t length) {
    if (poll(&(struct pollfd){.fd = fd, .events = POLLOUT}, 1, 0) <= 0) {
        errno = EAGAIN;
        return -1;
    }
    return os_write(fd, bytes, min_size(length, PIPE_BUF));
}

/* Returns 0 or an errno. */
static int write_patiently(const sink *s, const uint8_t *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        ssize_t put = (s->may_stall ? write_what_fits : os_write)(s->fd, bytes + done, length - done);
        if (put >= 0) {
            done += (size_t)put;
        } else if (errno != EAGAIN) {
            return errno;
        } else if (is_cancelled(s->stopping)) {
            return ECANCELED;
        } else {
            poll(&(struct pollfd){.fd = s->fd, .events = POLLOUT}, 1, CANCEL_POLL_MS);
        }
    }
    return 0;
}

static int write_without_sigpipe(const sink *s, const uint8_t *bytes, size_t length) {
    sigpipe_hold hold = platform_hold_sigpipe(s->fd);
    int problem = write_patiently(s, bytes, length);
    platform_release_sigpipe(&hold, problem == EPIPE);
    return problem;
}

/* The disk works on earlier bytes while later ones are made, which leaves the final sync little to wait for.
 * That sync also reports any failure. The latest stretch is left alone, since other threads may be in it. */
static void start_writeback(const sink *s, uint64_t from, uint64_t to) {
    uint64_t first = max_size(from / WRITEBACK_BYTES, 1);
    uint64_t end = to / WRITEBACK_BYTES;
    if (first < end) {
        platform_start_writeback(s->fd, (first - 1) * WRITEBACK_BYTES, (end - first) * WRITEBACK_BYTES);
    }
}

static recut_status put_at(void *context, uint64_t offset, slice bytes, recut_error *err) {
    const sink *s = context;
    if (os_pwrite_all(s->fd, bytes.data, bytes.length, offset) != 0) {
        return fail_to_write(s, errno, err);
    }
    start_writeback(s, offset, offset + bytes.length);
    return RECUT_OK;
}

static recut_status put(sink *s, const uint8_t *bytes, size_t length, recut_error *err) {
    if (s->takes_offsets) {
        s->offset += length;
        return put_at(s, s->offset - length, (slice){bytes, length}, err);
    }
    int problem = (s->may_break ? write_without_sigpipe : write_patiently)(s, bytes, length);
    if (problem == ECANCELED) {
        return FAIL_CANCELLED(err);
    }
    return problem == 0 ? RECUT_OK : fail_to_write(s, problem, err);
}

static recut_status put_gathered(sink *s, recut_error *err) {
    size_t length = s->length;
    s->length = 0;
    return length > 0 ? put(s, s->gathered, length, err) : RECUT_OK;
}

static recut_status gather(void *context, slice text, recut_error *err) {
    sink *s = context;
    size_t length = text.length;
    if (length >= DIRECT_BYTES || length > GATHERED_BYTES - s->length) {
        TRY(put_gathered(s, err));
    }
    if (length >= DIRECT_BYTES) {
        return put(s, text.data, length, err);
    }
    if (length > 0) {
        memcpy(s->gathered + s->length, text.data, length);
        s->length += length;
    }
    return RECUT_OK;
}

recut_status sink_write(sink *s, const void *bytes, size_t length, recut_error *err) {
    slice text = {bytes, length};
    return s->compressor != NULL ? chunk_writer_write(s->compressor, text, err) : gather(s, text, err);
}

recut_status sink_take(sink *s, buffer *text, recut_error *err) {
    size_t length = text->length;
    if (!s->takes_offsets || s->compressor != NULL || length < DIRECT_BYTES) {
        text->length = 0;
        return sink_write(s, text->data, length, err);
    }
    slice gathered = {s->gathered, s->length};
    uint64_t offset = s->offset;
    s->offset += gathered.length + length;
    s->length = 0;
    return write_after_turn((offset_writer){put_at, s}, offset, gathered, text, err);
}

bool sink_is_staged(const sink *s) {
    return s->staged.is_nameless || s->staged.stage.exists;
}

bool sink_is_terminal(const sink *s) {
    return isatty(s->fd) == 1;
}

void sink_use_threads(sink *s, size_t threads, uint64_t memory) {
    if (s->compressor != NULL) {
        chunk_writer_use_threads(s->compressor, threads, memory);
    }
}

recut_status sink_flush(sink *s, recut_error *err) {
    return s->compressor == NULL ? put_gathered(s, err) : RECUT_OK;
}

static recut_status put_the_rest(sink *s, recut_error *err) {
    TRY(s->compressor != NULL ? chunk_writer_finish(s->compressor, err) : RECUT_OK);
    return put_gathered(s, err);
}

recut_status sink_sync(sink *s, recut_error *err) {
    /* EINVAL: a pipe or a device, which has nothing to sync. */
    return s->owns_fd && os_fsync(s->fd) != 0 && errno != EINVAL ? fail_to_write(s, errno, err) : RECUT_OK;
}

recut_status sink_finish(sink *s, recut_error *err) {
    if (s->is_finished) {
        return RECUT_OK;
    }
    TRY(put_the_rest(s, err));
    TRY(sink_sync(s, err));
    s->is_finished = true;
    return RECUT_OK;
}

recut_status sink_suspend(sink *s, recut_status status, recut_error *err) {
    status = status == RECUT_OK ? put_the_rest(s, err) : status;
    s->owns_fd = false;
    if (close(s->fd) != 0 && status == RECUT_OK) {
        status = fail_to_write(s, errno, err);
    }
    sink_free(s);
    return status;
}

recut_status sink_commit(sink *s, recut_error *err) {
    TRY(sink_finish(s, err));
    if (!s->owns_fd) {
        return RECUT_OK;
    }
    if (is_cancelled(s->stopping)) {
        return FAIL_CANCELLED(err);
    }
    s->owns_fd = false;
    if (close(s->fd) != 0 || staged_file_publish(&s->staged) != 0) {
        return fail_to_write(s, errno, err);
    }
    return RECUT_OK;
}

void sink_free(sink *s) {
    if (s == NULL) {
        return;
    }
    if (s->owns_fd) {
        close(s->fd);
    }
    chunk_writer_free(s->compressor);
    staged_file_free(&s->staged);
    free(s->name);
    free(s);
}

static bool begin_compressing(sink *s, codec compression) {
    s->compressor = chunk_writer_new(codec_type_of(compression)->writer, gather, s);
    return s->compressor != NULL;
}

/* Leaves FD alone if it fails. */
static recut_status sink_make(int fd, const char *name, codec compression, sink **opened, recut_error *err) {
    *opened = NULL;
    sink *s = os_malloc(sizeof *s + GATHERED_BYTES);
    if (s == NULL) {
        return FAIL_MEMORY(err);
    }
    struct stat facts;
    *s = (sink){.name = os_strdup(name),
                .fd = fd,
                .may_break = fstat(fd, &facts) != 0 || S_ISFIFO(facts.st_mode) || S_ISSOCK(facts.st_mode)};
    if (s->name == NULL || (compression != CODEC_NONE && !begin_compressing(s, compression))) {
        sink_free(s);
        return FAIL_MEMORY(err);
    }
    *opened = s;
    return RECUT_OK;
}

static bool is_new_regular_file(int fd) {
    struct stat facts;
    return fstat(fd, &facts) == 0 && S_ISREG(facts.st_mode) && facts.st_size == 0 &&
           (fcntl(fd, F_GETFL) & O_APPEND) == 0;
}

recut_status sink_adopt(int fd, const char *name, codec compression, sink **opened, recut_error *err) {
    recut_status status = sink_make(fd, name, compression, opened, err);
    if (status != RECUT_OK) {
        close(fd);
        return status;
    }
    (*opened)->owns_fd = true;
    (*opened)->takes_offsets = is_new_regular_file(fd);
    return RECUT_OK;
}

recut_status sink_resume(int fd, uint64_t size, const char *name, codec compression, sink **opened,
                         recut_error *err) {
    TRY(sink_adopt(fd, name, compression, opened, err));
    (*opened)->takes_offsets = true;
    (*opened)->offset = size;
    return RECUT_OK;
}

static recut_status open_path(const char *path, const cancel_token *stopping, sink **opened,
                              recut_error *err) {
    if (is_standard_output(path)) {
        return sink_make(STDOUT_FILENO, "standard output", CODEC_NONE, opened, err);
    }
    *opened = NULL;
    staged_file staged = {0};
    int fd = CLOSED;
    recut_status status = staged_file_open(path, stopping, &staged, &fd, err);
    if (status == RECUT_OK) {
        status = sink_adopt(fd, path, codec_of_path(path), opened, err);
    }
    if (status != RECUT_OK) {
        staged_file_free(&staged);
        return status;
    }
    (*opened)->staged = staged;
    return RECUT_OK;
}

/* A write that waits on a full pipe could not see the cancel token. The pipe is opened afresh to be made
 * non-blocking, since others may share its descriptor. Where it cannot be, as another user's cannot, it is
 * written in small pieces. */
static void stop_blocking(sink *s) {
    struct stat facts;
    bool is_pipe = fstat(s->fd, &facts) == 0 && S_ISFIFO(facts.st_mode) &&
                   (fcntl(s->fd, F_GETFL) & O_ACCMODE) != O_RDONLY;
    int fd = is_pipe ? platform_reopen_nonblocking(s->fd) : CLOSED;
    s->may_stall = is_pipe && fd < 0 && s->stopping != NULL && (fcntl(s->fd, F_GETFL) & O_NONBLOCK) == 0;
    if (fd >= 0) {
        if (s->owns_fd) {
            close(s->fd);
        }
        s->fd = fd;
        s->owns_fd = true;
    }
}

recut_status sink_open(const char *path, const cancel_token *stopping, sink **opened, recut_error *err) {
    TRY(open_path(path, stopping, opened, err));
    (*opened)->stopping = stopping;
    stop_blocking(*opened);
    return RECUT_OK;
}
