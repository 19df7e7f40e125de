#include "sink/staged_file.h"

#include "base/escape.h"
#include "base/os.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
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

/* Such as the one behind /dev/stdout: it stands for a descriptor, whose file someone else holds open. */
static bool is_descriptor_link(const struct stat *link) {
    struct stat proc;
    return stat("/proc/self", &proc) == 0 && proc.st_dev == link->st_dev;
}

/* Unlike realpath, this also reaches a target that does not exist yet. FACTS' mode is then 0. */
static recut_status follow_links(const char *path, buffer *target, struct stat *facts, recut_error *err) {
    enum { MOST_LINKS = 40 };
    TRY(buffer_printf(target, err, "%s", path));
    for (int links = 0; links < MOST_LINKS; links++) {
        if (lstat(text(target), facts) != 0) {
            facts->st_mode = 0;
            return errno == ENOENT ? RECUT_OK : fail_to_write(path, errno, err);
        }
        if (!S_ISLNK(facts->st_mode) || is_descriptor_link(facts)) {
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

/* Only its folder keeps the file private, so the file is born with the permissions of any other new one. */
static recut_status open_in_private_folder(const char *path, staged_file *staged, int *fd, recut_error *err) {
    const char *target = text(&staged->target);
    TRY(buffer_printf(&staged->folder, err, "%.*s.recut-XXXXXX", (int)folder_length(target), target));
    if (os_faulted(OS_OPEN) || mkdtemp(text(&staged->folder)) == NULL) {
        staged->folder.length = 0;
        return fail_to_write(path, errno, err);
    }
    TRY(buffer_printf(&staged->file, err, "%s/unfinished", text(&staged->folder)));
    *fd = os_open(text(&staged->file), O_WRONLY | O_CREAT | O_EXCL, DEFFILEMODE);
    return *fd >= 0 ? RECUT_OK : fail_to_write(path, errno, err);
}

/* A group that cannot be kept must not pass its rights to another. Some file systems have no modes at all. */
static void inherit_permissions(int fd, const struct stat *old) {
    bool same_group = fchown(fd, old->st_uid, old->st_gid) == 0 || fchown(fd, (uid_t)-1, old->st_gid) == 0;
    fchmod(fd, old->st_mode & (same_group ? ACCESSPERMS : S_IRWXU | S_IRWXO));
}

recut_status staged_file_open(const char *path, staged_file *staged, int *fd, recut_error *err) {
    /* The system has its own rules on which links may be followed and which files written. */
    if (faccessat(AT_FDCWD, path, W_OK, AT_EACCESS) != 0 && errno != ENOENT) {
        return fail_to_write(path, errno, err);
    }
    struct stat old;
    TRY(follow_links(path, &staged->target, &old, err));
    bool exists = old.st_mode != 0;
    if (exists && !S_ISREG(old.st_mode)) {
        *fd = os_open(path, O_WRONLY | O_APPEND | O_NOCTTY, 0);
        return *fd >= 0 ? RECUT_OK : fail_to_write(path, errno, err);
    }
    TRY(open_in_private_folder(path, staged, fd, err));
    if (exists) {
        inherit_permissions(*fd, &old);
    }
    return RECUT_OK;
}

static void remove_folder(staged_file *staged) {
    if (staged->file.length > 0) {
        unlink(text(&staged->file));
    }
    if (staged->folder.length > 0) {
        rmdir(text(&staged->folder));
    }
    buffer_free(&staged->file);
    buffer_free(&staged->folder);
}

int staged_file_publish(staged_file *staged) {
    if (staged->file.length > 0 && os_rename(text(&staged->file), text(&staged->target)) != 0) {
        return -1;
    }
    remove_folder(staged);
    return 0;
}

void staged_file_free(staged_file *staged) {
    remove_folder(staged);
    buffer_free(&staged->target);
}
