#include "source/zip_file.h"

#include "base/ascii.h"
#include "base/diagnostic.h"
#include "base/escape.h"
#include "base/os.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static int open_file(const char *path) {
    return os_open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY, 0);
}

static bool starts_with_magic(const char *path) {
    char found[sizeof ZIP_MEMBER_MAGIC - 1];
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0) {
        return false;
    }
    bool starts =
        read(fd, found, sizeof found) == sizeof found && memcmp(found, ZIP_MEMBER_MAGIC, sizeof found) == 0;
    close(fd);
    return starts;
}

bool is_named_as_zip(const char *path) {
    const char *suffix = strrchr(path, '.');
    return suffix != NULL && is_word_in_any_case(suffix, ".zip");
}

size_t zip_archive_length(const char *path) {
    char start[PATH_MAX];
    snprintf(start, sizeof start, "%s", path);
    file_facts facts;
    while (!file_facts_of(start, &facts)) {
        char *slash = strrchr(start, '/');
        if (errno != ENOTDIR || slash == NULL) {
            return 0;
        }
        *slash = '\0';
    }
    return facts.is_regular && starts_with_magic(start) ? strlen(start) : 0;
}

static bool has_changed(const zip_archive *a) {
    file_facts now;
    return !file_facts_of_descriptor(a->fd, &now) || !is_same_file(&a->facts, &now) ||
           a->facts.size != now.size || a->facts.modified_ms != now.modified_ms;
}

recut_status zip_archive_fail(const zip_archive *a, const char *path, const char *reason, recut_error *err) {
    if (a->failure.sys_err != 0) {
        return FAIL_OS(err, a->failure.sys_err, "%s: cannot read", ESCAPED(a->path));
    }
    return has_changed(a)   ? FAIL_AS(err, ZIP_CHANGED, a->path)
           : reason == NULL ? FAIL_AS(err, ZIP_INCOMPLETE, path)
                            : FAIL_AS(err, ZIP_DAMAGED, path, reason);
}

/* libzip's source of bytes: those within the archive's bounds. */
static zip_int64_t serve(void *context, void *data, zip_uint64_t length, zip_source_cmd_t command) {
    zip_archive *a = context;
    uint64_t size = a->bounds.end - a->bounds.begin;
    int64_t result = 0;
    switch (command) {
    case ZIP_SOURCE_READ:
        result =
            os_pread_all(a->fd, data, min_size(length, size - a->position), a->bounds.begin + a->position);
        a->position += result < 0 ? 0 : (uint64_t)result;
        a->failure = result < 0 ? (zip_error_t){ZIP_ER_READ, errno, NULL} : a->failure;
        return result;
    case ZIP_SOURCE_SEEK:
        result = libzip()->zip_source_seek_compute_offset(a->position, size, data, length, &a->failure);
        a->position = result < 0 ? a->position : (uint64_t)result;
        return result < 0 ? -1 : 0;
    case ZIP_SOURCE_TELL:
        return (int64_t)a->position;
    case ZIP_SOURCE_STAT:
        *(zip_stat_t *)data = (zip_stat_t){.valid = ZIP_STAT_SIZE, .size = size};
        return sizeof(zip_stat_t);
    case ZIP_SOURCE_ERROR:
        return libzip()->zip_error_to_data(&a->failure, data, length);
    case ZIP_SOURCE_SUPPORTS:
        return ZIP_SOURCE_SUPPORTS_SEEKABLE;
    default: /* opening, closing and freeing */
        return 0;
    }
}

static recut_status read_directory(zip_archive *a, recut_error *err) {
    if (has_changed(a)) {
        return FAIL_AS(err, ZIP_CHANGED, a->path);
    }
    zip_error_t problem = a->failure = (zip_error_t){0};
    zip_source_t *bytes = libzip()->zip_source_function_create(serve, a, &problem);
    if (bytes != NULL && (a->handle = libzip()->zip_open_from_source(bytes, ZIP_RDONLY, &problem)) != NULL) {
        return RECUT_OK;
    }
    libzip()->zip_source_free(bytes);
    if (problem.zip_err == ZIP_ER_MEMORY) {
        return FAIL_MEMORY(err);
    }
    return zip_archive_fail(a, a->path, NULL, err);
}

void zip_archive_release(zip_archive *a) {
    if (a != NULL && --a->users == 0) {
        libzip()->zip_discard(a->handle);
        a->handle = NULL;
        close(a->fd);
    }
}

recut_status zip_archive_use(zip_archive *a, recut_error *err) {
    if (a->handle == NULL) {
        if ((a->fd = open_file(a->path)) < 0) {
            return FAIL_OS(err, errno, "%s: cannot open", ESCAPED(a->path));
        }
        recut_status status = read_directory(a, err);
        if (status != RECUT_OK) {
            close(a->fd);
            return status;
        }
    }
    a->users++;
    zip_archive_release(a->set->latest);
    a->set->latest = a;
    return RECUT_OK;
}

static recut_status add_archives(zip_set *set, int fd, const char *path, recut_error *err) {
    file_facts facts;
    if (fd < 0 || !file_facts_of_descriptor(fd, &facts)) {
        return FAIL_OS(err, errno, "%s: cannot open", ESCAPED(path));
    }
    for (zip_bounds bounds = {.begin = facts.size}; bounds.begin > 0;) {
        TRY(zip_bounds_find(fd, path, bounds.begin, &bounds, err));
        if (bounds.end == 0) {
            return FAIL_AS(err, ZIP_INCOMPLETE, path);
        }
        zip_archive *a = os_malloc(sizeof *a + strlen(path) + 1);
        if (a == NULL) {
            return FAIL_MEMORY(err);
        }
        *a = (zip_archive){.set = set, .next = set->first, .facts = facts, .bounds = bounds};
        memcpy(a->path, path, strlen(path) + 1);
        set->first = a;
    }
    return RECUT_OK;
}

recut_status zip_set_add(zip_set **set, const char *path, size_t length, recut_error *err) {
    char own_path[PATH_MAX];
    snprintf(own_path, sizeof own_path, "%.*s", (int)length, path);
    if (libzip() == NULL) {
        return FAIL_AS(err, NO_LIBZIP, own_path, RECUT_LIBZIP);
    }
    if (*set == NULL) {
        if ((*set = os_malloc(sizeof **set)) == NULL) {
            return FAIL_MEMORY(err);
        }
        **set = (zip_set){.lock = PTHREAD_MUTEX_INITIALIZER};
    }
    int fd = open_file(own_path);
    recut_status status = add_archives(*set, fd, own_path, err);
    if (fd >= 0) {
        close(fd);
    }
    return status;
}

void zip_set_free(zip_set *set) {
    if (set == NULL) {
        return;
    }
    zip_archive_release(set->latest);
    for (zip_archive *next; set->first != NULL; set->first = next) {
        next = set->first->next;
        free(set->first);
    }
    pthread_mutex_destroy(&set->lock);
    free(set);
}
