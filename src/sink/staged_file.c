#include "sink/staged_file.h"

#include "base/escape.h"
#include "base/os.h"
#include "base/platform/files.h"
#include "sink/permissions.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static char *text(const buffer *string) {
    return (char *)string->data;
}

/* With its last slash. */
static size_t folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? (size_t)(slash - path) + 1 : 0;
}

static recut_status fail_to_write(const char *path, int os_errno, recut_error *err) {
    return FAIL_OS(err, os_errno, "%s: cannot write", ESCAPED(path));
}

/* Unlike realpath, this also reaches a target that does not exist yet. FACTS' mode is then 0. The name of a
 * descriptor is not followed, and is given as a link. */
static recut_status follow_links(const char *path, buffer *target, struct stat *facts, recut_error *err) {
    enum { MOST_LINKS = 40 };
    TRY(buffer_printf(target, err, "%s", path));
    for (int links = 0; links < MOST_LINKS; links++) {
        if (lstat(text(target), facts) != 0) {
            facts->st_mode = 0;
            return errno == ENOENT ? RECUT_OK : fail_to_write(path, errno, err);
        }
        if (platform_names_descriptor(text(target), facts)) {
            facts->st_mode = S_IFLNK;
            return RECUT_OK;
        }
        if (!S_ISLNK(facts->st_mode)) {
            return RECUT_OK;
        }
        char next[PATH_MAX];
        ssize_t length = readlink(text(target), next, sizeof next);
        if (length <= 0) {
            return fail_to_write(path, errno, err);
        }
        target->length = next[0] == '/' ? 0 : folder_length(text(target));
        TRY(buffer_printf(target, err, "%.*s", (int)length, next));
    }
    return fail_to_write(path, ELOOP, err);
}

/* Returns a descriptor, or -1 with errno set. Either way the file is private until it is published, and yet
 * is born with the permissions of any other new one. */
static int create(staged_file *staged) {
    const char *target = text(&staged->target);
    char folder[PATH_MAX + 1];
    snprintf(folder, sizeof folder, "%.*s.", (int)folder_length(target), target);
    staged->nameless = os_faulted(OS_OPEN) ? -1 : platform_open_nameless(folder, DEFFILEMODE);
    staged->is_nameless = staged->nameless >= 0;
    if (staged->is_nameless) {
        return fcntl(staged->nameless, F_DUPFD_CLOEXEC, 0);
    }
    if (errno != ENOTSUP) {
        return -1;
    }
    if (!stage_make(target, &staged->stage)) {
        return -1;
    }
    stage_remove_abandoned(&staged->stage);
    return os_open(stage_content(&staged->stage), O_WRONLY | O_CREAT | O_EXCL, DEFFILEMODE);
}

/* A blocking open of a named pipe would wait for its reader where nothing could cancel it. */
static recut_status open_directly(const char *path, const cancel_token *stopping, int *fd, recut_error *err) {
    struct stat facts;
    bool is_pipe = stat(path, &facts) == 0 && S_ISFIFO(facts.st_mode);
    while ((*fd = os_open(path, O_WRONLY | O_APPEND | O_NOCTTY | (is_pipe ? O_NONBLOCK : 0), 0)) < 0) {
        if (!is_pipe || errno != ENXIO) {
            return fail_to_write(path, errno, err);
        }
        if (is_cancelled(stopping)) {
            return FAIL_CANCELLED(err);
        }
        poll(NULL, 0, CANCEL_POLL_MS);
    }
    return RECUT_OK;
}

recut_status staged_file_open(const char *path, const cancel_token *stopping, staged_file *staged, int *fd,
                              recut_error *err) {
    /* The system has its own rules on which links may be followed and which files written. */
    if (faccessat(AT_FDCWD, path, W_OK, AT_EACCESS) != 0 && errno != ENOENT) {
        return fail_to_write(path, errno, err);
    }
    struct stat old;
    TRY(follow_links(path, &staged->target, &old, err));
    bool exists = old.st_mode != 0;
    if (exists && !S_ISREG(old.st_mode)) {
        return open_directly(path, stopping, fd, err);
    }
    if ((*fd = create(staged)) < 0) {
        return fail_to_write(path, errno, err);
    }
    if (exists) {
        permissions_inherit(*fd, text(&staged->target), &old);
    }
    return RECUT_OK;
}

static bool give_name(const staged_file *staged, const char *path) {
    return !os_faulted(OS_RENAME) && platform_give_name(staged->nameless, path);
}

/* A link cannot replace a file, so one that must passes through a stage for a moment. */
int staged_file_publish(staged_file *staged) {
    const char *target = text(&staged->target);
    if (staged->is_nameless) {
        if (give_name(staged, target)) {
            return 0;
        }
        if (errno != EEXIST || !stage_make(target, &staged->stage) ||
            !give_name(staged, stage_content(&staged->stage))) {
            return -1;
        }
    }
    if (staged->stage.exists && os_rename(stage_content(&staged->stage), target) != 0) {
        return -1;
    }
    stage_free(&staged->stage);
    return 0;
}

void staged_file_free(staged_file *staged) {
    if (staged->is_nameless) {
        close(staged->nameless);
    }
    stage_free(&staged->stage);
    buffer_free(&staged->target);
}
