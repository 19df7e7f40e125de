/* What an output needs in order to appear whole or not at all. Failures set errno. */
#ifndef RECUT_BASE_PLATFORM_FILES_H
#define RECUT_BASE_PLATFORM_FILES_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/stat.h>

/* Opens for writing a new file that has no name, and so dies with its process. Fails with ENOTSUP where the
 * system or the file system has none. */
int platform_open_nameless(const char *folder, mode_t mode);

/* Fails with EEXIST if PATH is taken. */
bool platform_give_name(int nameless, const char *path);

/* Renames a folder, and fails with EEXIST or ENOTEMPTY if TO is taken. At worst it replaces an empty folder
 * that was made in that very moment. */
bool platform_rename_to_new(const char *from, const char *to);

/* Whether PATH, such as /dev/fd/1, stands for a descriptor, whose file someone else holds open. FACTS are
 * lstat's. */
bool platform_names_descriptor(const char *path, const struct stat *facts);

/* A hint that these bytes may go to the disk now. */
void platform_start_writeback(int fd, uint64_t offset, uint64_t length);

/* Gives the file the access control list of OLD_PATH, in place of any that it took from its folder. A list
 * that speaks of the owning group is copied only if SAME_GROUP. Returns whether the lists are now alike. */
bool platform_copy_acl(int fd, const char *old_path, bool same_group);

#endif
