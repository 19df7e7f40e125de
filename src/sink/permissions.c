#include "sink/permissions.h"

#include "base/platform/files.h"

#include <unistd.h>

/* An ACL can deny as well as grant, and the group's bits are then only its mask: so where the ACL cannot be
 * kept, only the owner's rights are. Some file systems have no modes at all. */
void permissions_inherit(int fd, const char *old_path, const struct stat *old) {
    bool same_group = fchown(fd, old->st_uid, old->st_gid) == 0 || fchown(fd, (uid_t)-1, old->st_gid) == 0;
    bool same_acl = platform_copy_acl(fd, old_path, same_group);
    mode_t mode = old->st_mode & (same_acl ? ACCESSPERMS : S_IRWXU);
    if (!same_group) {
        /* The old group's members are now among the others. */
        mode &= S_IRWXU | (mode & S_IRWXG) >> 3;
    }
    fchmod(fd, mode);
}
