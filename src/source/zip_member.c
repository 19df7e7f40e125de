/* A member of a zip archive, as a stream. */
#include "base/os.h"
#include "source/zip_file.h"

#include <stdlib.h>

typedef struct {
    stream stream;
    const char *path;
    progress *progress;
    zip_archive *archive;
    zip_file_t *file; /* NULL after the end; until then it is a user of the archive */
    zip_stat_t entry;
    uint64_t given;
} member_stream;

static void close_file(member_stream *m) {
    if (m->file != NULL) {
        libzip()->zip_fclose(m->file);
        zip_archive_release(m->archive);
        m->file = NULL;
    }
}

static uint64_t stored_bytes_taken(const member_stream *m) {
    return (uint64_t)((double)m->entry.comp_size * (double)min_size(m->given, m->entry.size) /
                      (double)max_size(m->entry.size, 1));
}

/* libzip compares the checksum in the read that finds the end. It compares the size only of a member that is
 * not compressed. */
static recut_status take_bytes(member_stream *m, uint8_t *bytes, size_t capacity, size_t *got,
                               recut_error *err) {
    int64_t length = libzip()->zip_fread(m->file, bytes, capacity);
    if (length < 0) {
        return zip_archive_fail(m->archive, m->path, libzip()->zip_file_strerror(m->file), err);
    }
    if (length == 0 && m->given != m->entry.size) {
        return zip_archive_fail(m->archive, m->path, "the member's sizes disagree", err);
    }
    if (length == 0) {
        close_file(m);
    }
    m->given += *got = (size_t)length;
    return RECUT_OK;
}

static recut_status read_member(stream *s, uint8_t *bytes, size_t capacity, size_t *got, recut_error *err) {
    member_stream *m = (member_stream *)s;
    uint64_t before = stored_bytes_taken(m);
    *got = 0;
    pthread_mutex_lock(&m->archive->set->lock);
    recut_status status = m->file != NULL ? take_bytes(m, bytes, capacity, got, err) : RECUT_OK;
    pthread_mutex_unlock(&m->archive->set->lock);
    progress_advance(m->progress, stored_bytes_taken(m) - before, 0);
    return status;
}

static stream_checks member_checks(stream *s) {
    return (stream_checks){.passed = ((member_stream *)s)->file == NULL ? UINT64_MAX : 0};
}

static recut_status open_again(stream *s, const cancel_token *stopping, stream **opened, recut_error *err) {
    (void)stopping;
    const member_stream *m = (member_stream *)s;
    return zip_open_member((zip_member){.archive = m->archive, .index = m->entry.index}, m->path, NULL,
                           opened, err);
}

static void close_member(stream *s) {
    member_stream *m = (member_stream *)s;
    pthread_mutex_lock(&m->archive->set->lock);
    close_file(m);
    pthread_mutex_unlock(&m->archive->set->lock);
    free(m);
}

static recut_status open_file(member_stream *m, uint64_t index, recut_error *err) {
    zip_archive *a = m->archive;
    TRY(zip_archive_use(a, err));
    if (libzip()->zip_stat_index(a->handle, index, 0, &m->entry) != 0 ||
        (m->file = libzip()->zip_fopen_index(a->handle, index, 0)) == NULL) {
        return zip_archive_fail(a, m->path, libzip()->zip_strerror(a->handle), err);
    }
    a->users++;
    return RECUT_OK;
}

recut_status zip_open_member(zip_member member, const char *path, progress *bytes_read, stream **opened,
                             recut_error *err) {
    *opened = NULL;
    member_stream *m = os_malloc(sizeof *m);
    if (m == NULL) {
        return FAIL_MEMORY(err);
    }
    *m = (member_stream){.stream = {.read = read_member,
                                    .checks = member_checks,
                                    .open_again = open_again,
                                    .close = close_member},
                         .path = path,
                         .progress = bytes_read,
                         .archive = member.archive};
    pthread_mutex_lock(&m->archive->set->lock);
    recut_status status = open_file(m, member.index, err);
    pthread_mutex_unlock(&m->archive->set->lock);
    if (status != RECUT_OK) {
        free(m);
        return status;
    }
    *opened = &m->stream;
    return RECUT_OK;
}
