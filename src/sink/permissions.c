#include "sink/permissions.h"

#include "base/os.h"

#include <errno.h>
#include <linux/limits.h>
#include <stdlib.h>
#include <sys/xattr.h>
#include <unistd.h>

#define ACL "system.posix_acl_access"

static bool is_absent(void) {
    return errno == ENODATA || errno == ENOTSUP;
}

static bool copy_acl(int fd, const char *old_path) {
    void *acl = os_malloc(XATTR_SIZE_MAX);
    ssize_t length = acl != NULL ? getxattr(old_path, ACL, acl, XATTR_SIZE_MAX) : -1;
    bool copied = length >= 0 && fsetxattr(fd, ACL, acl, (size_t)length, 0) == 0;
    free(acl);
    return copied;
}

/* An ACL can deny as well as grant, and the group's bits are then only its mask: so where the ACL cannot be
 * kept, only the owner's rights are. Some file systems have no modes at all. */
void permissions_inherit(int fd, const char *old_path, const struct stat *old) {
    bool same_group = fchown(fd, old->st_uid, old->st_gid) == 0 || fchown(fd, (uid_t)-1, old->st_gid) == 0;
    bool had_acl = getxattr(old_path, ACL, NULL, 0) >= 0 || !is_absent();
    /* A new file takes the default ACL of its folder. */
    bool same_acl =
        had_acl ? same_group && copy_acl(fd, old_path) : fremovexattr(fd, ACL) == 0 || is_absent();
    mode_t mode = old->st_mode & (same_acl ? ACCESSPERMS : S_IRWXU);
    if (!same_group) {
        /* The old group's members are now among the others. */
        mode &= S_IRWXU | (mode & S_IRWXG) >> 3;
    }
    fchmod(fd, mode);
}
