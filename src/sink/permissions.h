/* The rights of a file that replaces another. */
#ifndef RECUT_SINK_PERMISSIONS_H
#define RECUT_SINK_PERMISSIONS_H

#include <sys/stat.h>

/* Gives FD the owner, group, ACL and mode of the file at OLD_PATH. What cannot be kept gives nobody more. */
void permissions_inherit(int fd, const char *old_path, const struct stat *old);

#endif
