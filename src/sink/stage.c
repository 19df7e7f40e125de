#include "sink/stage.h"

#include "base/os.h"
#include "base/path.h"
#include "base/tree.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define RANDOM_PART "XXXXXX"
#define CONTENT "parts"

enum { LONGEST_TARGET_NAME = 128 };

bool stage_make(const char *target, stage *s) {
    const char *name = path_last_name(target);
    recut_error ignored;
    if (buffer_printf(&s->folder, &ignored, "%.*s.%.*s.recut-" RANDOM_PART, (int)(name - target), target,
                      LONGEST_TARGET_NAME, name) != RECUT_OK) {
        return false;
    }
    char *folder = (char *)s->folder.data;
    s->exists = !os_faulted(OS_OPEN) && mkdtemp(folder) != NULL;
    s->is_locked = s->exists && (s->lock = os_open(folder, O_RDONLY | O_DIRECTORY, 0)) >= 0;
    if (!s->is_locked) {
        return false;
    }
    /* Where the file system has no locks, no other run gets one either, and so none removes this stage. */
    flock(s->lock, LOCK_EX | LOCK_NB);
    return buffer_printf(&s->content, &ignored, "%s/" CONTENT, folder) == RECUT_OK;
}

/* Content is made only once the lock is taken. So a stage that has some, but whose lock is free, has lost its
 * process. */
static void remove_if_abandoned(const char *folder) {
    int fd = os_open(folder, O_RDONLY | O_DIRECTORY | O_NOFOLLOW, 0);
    if (fd < 0) {
        return;
    }
    struct stat facts;
    if (fstat(fd, &facts) == 0 && facts.st_uid == geteuid() && faccessat(fd, CONTENT, F_OK, 0) == 0 &&
        flock(fd, LOCK_EX | LOCK_NB) == 0) {
        tree_remove(folder);
    }
    close(fd);
}

void stage_remove_abandoned(const stage *s) {
    const char *own = (const char *)s->folder.data;
    const char *name = path_last_name(own);
    size_t length = strlen(name);
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*s.", (int)(name - own), own);
    DIR *siblings = opendir(path);
    if (siblings == NULL) {
        return;
    }
    for (struct dirent *entry = readdir(siblings); entry != NULL; entry = readdir(siblings)) {
        if (strlen(entry->d_name) == length &&
            memcmp(entry->d_name, name, length - strlen(RANDOM_PART)) == 0) {
            snprintf(path, sizeof path, "%.*s%s", (int)(name - own), own, entry->d_name);
            remove_if_abandoned(path);
        }
    }
    closedir(siblings);
}

void stage_free(stage *s) {
    if (s->exists) {
        tree_remove((const char *)s->folder.data);
    }
    if (s->is_locked) {
        close(s->lock);
    }
    buffer_free(&s->folder);
    buffer_free(&s->content);
    *s = (stage){0};
}
