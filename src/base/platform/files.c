#include "base/platform/files.h"

#include "base/platform/libc.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>

static bool look_and_rename(const char *from, const char *to) {
    struct stat facts;
    if (lstat(to, &facts) == 0) {
        errno = EEXIST;
        return false;
    }
    return rename(from, to) == 0;
}

#if PLATFORM_LINUX

#include <sys/syscall.h>

/* Only through /proc can a nameless file be given a name. */
int platform_open_nameless(const char *folder, mode_t mode) {
    if (access("/proc/self/fd", X_OK) == 0) {
        int fd = (int)TEMP_FAILURE_RETRY(open(folder, O_WRONLY | O_TMPFILE | O_CLOEXEC, mode));
        if (fd >= 0 || (errno != EISDIR && errno != EINVAL)) {
            return fd;
        }
    }
    errno = ENOTSUP;
    return -1;
}

bool platform_give_name(int nameless, const char *path) {
    char link[sizeof "/proc/self/fd/-2147483648"];
    snprintf(link, sizeof link, "/proc/self/fd/%d", nameless);
    return linkat(AT_FDCWD, link, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

/* glibc has a function for this only from 2.28. NFS does not know the flag, nor Linux before 3.15 the call.
 */
bool platform_rename_to_new(const char *from, const char *to) {
    enum { NO_REPLACE = 1 };
    return syscall(SYS_renameat2, AT_FDCWD, from, AT_FDCWD, to, NO_REPLACE) == 0 ||
           ((errno == EINVAL || errno == ENOSYS) && look_and_rename(from, to));
}

bool platform_names_descriptor(const char *path, const struct stat *facts) {
    (void)path;
    struct stat proc;
    return S_ISLNK(facts->st_mode) && stat("/proc/self", &proc) == 0 && proc.st_dev == facts->st_dev;
}

void platform_start_writeback(int fd, uint64_t offset, uint64_t length) {
    sync_file_range(fd, (off_t)offset, (off_t)length, SYNC_FILE_RANGE_WRITE);
}

#else

int platform_open_nameless(const char *folder, mode_t mode) {
    (void)folder, (void)mode;
    errno = ENOTSUP;
    return -1;
}

bool platform_give_name(int nameless, const char *path) {
    (void)nameless, (void)path;
    errno = ENOTSUP;
    return false;
}

bool platform_rename_to_new(const char *from, const char *to) {
    return look_and_rename(from, to);
}

/* Not every system makes such a name a link, so it is known by its folder. */
bool platform_names_descriptor(const char *path, const struct stat *facts) {
    (void)facts;
    const char *slash = strrchr(path, '/');
    char folder[PATH_MAX + 1];
    snprintf(folder, sizeof folder, "%.*s.", slash != NULL ? (int)(slash - path) + 1 : 0, path);
    struct stat its;
    struct stat descriptors;
    return stat(folder, &its) == 0 && stat("/dev/fd", &descriptors) == 0 &&
           its.st_dev == descriptors.st_dev && its.st_ino == descriptors.st_ino;
}

void platform_start_writeback(int fd, uint64_t offset, uint64_t length) {
    (void)fd, (void)offset, (void)length;
}

#endif
