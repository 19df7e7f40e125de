#include "sink/part_folder.h"

#include "base/escape.h"
#include "base/os.h"
#include "base/tree.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define STAGE_MARK ".recut-"
#define STAGE_RANDOM "XXXXXX"
#define PARTS "/parts"

enum { LONGEST_NAME_IN_STAGE = 128 };

/* The parts lie one level inside the stage, so that they and their directory get the modes that the umask
 * gives while the stage alone keeps them private. */
struct part_folder {
    buffer path, parent, stage, parts;
    bool staged;
    int lock; /* on the stage, taken before its parts directory is made and held while this process lives */
};

static const char *text_of(const buffer *b) {
    return (const char *)b->data;
}

static recut_status fail_exists(const part_folder *folder, recut_error *err) {
    return FAIL(err, RECUT_USAGE, "%s: the output already exists; remove it, or name another directory",
                ESCAPED(text_of(&folder->path)));
}

static recut_status fail_create(const part_folder *folder, recut_error *err) {
    int reason = errno;
    return FAIL_OS(err, reason, "%s: cannot create the output directory", ESCAPED(text_of(&folder->path)));
}

/* The parent keeps its slash. */
static recut_status name_paths(part_folder *folder, const char *path, recut_error *err) {
    size_t end = strlen(path);
    while (end > 1 && path[end - 1] == '/') {
        end--;
    }
    size_t name = end;
    while (name > 0 && path[name - 1] != '/') {
        name--;
    }
    TRY(buffer_printf(&folder->path, err, "%.*s", (int)end, path));
    TRY(buffer_printf(&folder->parent, err, "%s%.*s", path[0] == '/' ? "" : "./", (int)name, path));
    return buffer_printf(&folder->stage, err, "%s.%.*s" STAGE_MARK STAGE_RANDOM, text_of(&folder->parent),
                         (int)min_size(end - name, LONGEST_NAME_IN_STAGE), path + name);
}

static bool make_folder(const char *path) {
    return !os_faulted(OS_OPEN) && (mkdir(path, 0777) == 0 || errno == EEXIST);
}

static recut_status make_parents(part_folder *folder, recut_error *err) {
    char *parent = (char *)folder->parent.data;
    for (char *slash = strchr(parent + 1, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        bool made = access(parent, F_OK) == 0 || make_folder(parent);
        *slash = '/';
        if (!made) {
            return fail_create(folder, err);
        }
    }
    return RECUT_OK;
}

/* A stage of this user that has its parts directory, but whose lock is free, has lost its process. */
static void remove_if_abandoned(const char *stage) {
    int fd = os_open(stage, O_RDONLY | O_DIRECTORY | O_NOFOLLOW, 0);
    if (fd < 0) {
        return;
    }
    struct stat facts;
    if (fstat(fd, &facts) == 0 && facts.st_uid == geteuid() && faccessat(fd, "." PARTS, F_OK, 0) == 0 &&
        flock(fd, LOCK_EX | LOCK_NB) == 0) {
        tree_remove(stage);
    }
    close(fd);
}

/* Puts the name of each earlier stage in place of the template's, and then restores that. */
static void remove_abandoned_stages(part_folder *folder) {
    char *name = (char *)folder->stage.data + folder->parent.length;
    size_t length = strlen(name);
    size_t fixed = length - strlen(STAGE_RANDOM);
    DIR *siblings = opendir(text_of(&folder->parent));
    if (siblings == NULL) {
        return;
    }
    for (struct dirent *entry = readdir(siblings); entry != NULL; entry = readdir(siblings)) {
        if (strlen(entry->d_name) == length && memcmp(entry->d_name, name, fixed) == 0) {
            memcpy(name, entry->d_name, length + 1);
            remove_if_abandoned(text_of(&folder->stage));
        }
    }
    closedir(siblings);
    memcpy(name + fixed, STAGE_RANDOM, sizeof STAGE_RANDOM);
}

static recut_status make_stage(part_folder *folder, recut_error *err) {
    folder->staged = !os_faulted(OS_OPEN) && mkdtemp((char *)folder->stage.data) != NULL;
    if (!folder->staged || (folder->lock = os_open(text_of(&folder->stage), O_RDONLY | O_DIRECTORY, 0)) < 0) {
        return fail_create(folder, err);
    }
    /* Where the file system has no locks, no other run gets one either, and so none removes this stage. */
    flock(folder->lock, LOCK_EX | LOCK_NB);
    TRY(buffer_printf(&folder->parts, err, "%s" PARTS, text_of(&folder->stage)));
    return make_folder(text_of(&folder->parts)) ? RECUT_OK : fail_create(folder, err);
}

static recut_status prepare(part_folder *folder, const char *path, recut_error *err) {
    TRY(name_paths(folder, path, err));
    struct stat facts;
    if (lstat(text_of(&folder->path), &facts) == 0) {
        return fail_exists(folder, err);
    }
    if (errno != ENOENT) {
        return fail_create(folder, err);
    }
    TRY(make_parents(folder, err));
    remove_abandoned_stages(folder);
    return make_stage(folder, err);
}

recut_status part_folder_open(const char *path, part_folder **opened, recut_error *err) {
    part_folder *folder = *opened = os_calloc(1, sizeof *folder);
    if (folder == NULL) {
        return FAIL_MEMORY(err);
    }
    folder->lock = -1;
    recut_status status = prepare(folder, path, err);
    if (status != RECUT_OK) {
        part_folder_free(folder);
        *opened = NULL;
    }
    return status;
}

static recut_status create_part(const char *staged, const char *final, codec compression, sink **part,
                                recut_error *err) {
    int fd = os_open(staged, O_WRONLY | O_CREAT | O_EXCL, 0666);
    if (fd < 0) {
        int reason = errno;
        return FAIL_OS(err, reason, "%s: cannot create the file", ESCAPED(final));
    }
    return sink_adopt(fd, final, compression, part, err);
}

recut_status part_folder_add(part_folder *folder, const char *name, codec compression, sink **part,
                             recut_error *err) {
    *part = NULL;
    const char *suffix = codec_suffix(compression);
    buffer staged = {0};
    buffer final = {0};
    recut_status status = buffer_printf(&staged, err, "%s/%s%s", text_of(&folder->parts), name, suffix);
    if (status == RECUT_OK) {
        status = buffer_printf(&final, err, "%s/%s%s", text_of(&folder->path), name, suffix);
    }
    if (status == RECUT_OK) {
        status = create_part(text_of(&staged), text_of(&final), compression, part, err);
    }
    buffer_free(&staged);
    buffer_free(&final);
    return status;
}

/* The names must be on disk before the rename is, or a crash could publish a directory that lacks some. */
static recut_status sync_names(const part_folder *folder, recut_error *err) {
    int fd = os_open(text_of(&folder->parts), O_RDONLY | O_DIRECTORY, 0);
    int reason = fd >= 0 && (os_fsync(fd) == 0 || errno == EINVAL) ? 0 : errno;
    if (fd >= 0) {
        close(fd);
    }
    return reason == 0 ? RECUT_OK
                       : FAIL_OS(err, reason, "%s: cannot sync the output", ESCAPED(text_of(&folder->path)));
}

/* NFS does not know the flag. A plain rename there can replace only an empty directory, so it loses nothing.
 */
static bool rename_new(const char *from, const char *to) {
    return !os_faulted(OS_RENAME) && (renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0 ||
                                      (errno == EINVAL && rename(from, to) == 0));
}

recut_status part_folder_commit(part_folder *folder, recut_error *err) {
    TRY(sync_names(folder, err));
    if (rename_new(text_of(&folder->parts), text_of(&folder->path))) {
        return RECUT_OK;
    }
    return errno == EEXIST || errno == ENOTEMPTY ? fail_exists(folder, err) : fail_create(folder, err);
}

void part_folder_free(part_folder *folder) {
    if (folder == NULL) {
        return;
    }
    if (folder->staged) {
        tree_remove(text_of(&folder->stage));
    }
    if (folder->lock >= 0) {
        close(folder->lock);
    }
    buffer_free(&folder->path);
    buffer_free(&folder->parent);
    buffer_free(&folder->stage);
    buffer_free(&folder->parts);
    free(folder);
}
