#include "base/platform/files.h"
#include "base/platform/libc.h"

#if PLATFORM_LINUX

#include <linux/limits.h>
#include <stdlib.h>
#include <sys/xattr.h>

#define ACL "system.posix_acl_access"

static bool is_absent(void) {
    return errno == ENODATA || errno == ENOTSUP;
}

bool platform_copy_acl(int fd, const char *old_path, bool same_group) {
    if (getxattr(old_path, ACL, NULL, 0) < 0 && is_absent()) {
        return fremovexattr(fd, ACL) == 0 || is_absent();
    }
    void *acl = same_group ? malloc(XATTR_SIZE_MAX) : NULL;
    ssize_t length = acl != NULL ? getxattr(old_path, ACL, acl, XATTR_SIZE_MAX) : -1;
    bool copied = length >= 0 && fsetxattr(fd, ACL, acl, (size_t)length, 0) == 0;
    free(acl);
    return copied;
}

#else

#include <sys/acl.h>

/* The calls are those of POSIX.1e. On macOS a list stands apart from the mode, and a file may have none.
 * Elsewhere every file has one, which says more than its mode only if it has a mask. */
bool platform_copy_acl(int fd, const char *old_path, bool same_group) {
#ifdef __APPLE__
    acl_t acl = acl_get_file(old_path, ACL_TYPE_EXTENDED);
    acl = acl == NULL && errno == ENOENT ? acl_init(0) : acl;
#else
    acl_t acl = acl_get_file(old_path, ACL_TYPE_ACCESS);
#endif
    if (acl == NULL) {
        return errno == ENOTSUP;
    }
    char *text = acl_to_text(acl, NULL);
    bool copied = text != NULL && (same_group || strstr(text, "mask::") == NULL) &&
                  (acl_set_fd(fd, acl) == 0 || errno == ENOTSUP);
    if (text != NULL) {
        acl_free(text);
    }
    acl_free(acl);
    return copied;
}

#endif
