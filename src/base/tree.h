/* Clearing away a temporary directory. */
#ifndef RECUT_BASE_TREE_H
#define RECUT_BASE_TREE_H

/* Removes what it can of PATH and all below it. It follows no link and enters no other file system. */
void tree_remove(const char *path);

#endif
