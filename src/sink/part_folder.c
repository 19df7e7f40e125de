#include "sink/part_folder.h"

#include "base/escape.h"
#include "base/os.h"
#include "base/platform/files.h"
#include "sink/stage.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* The parts lie one level inside the stage, so that they and their directory get the modes that the umask
 * gives while the stage alone keeps them private. */
struct part_folder {
    buffer path;
    stage stage;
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

static bool make_folder(const char *path) {
    return !os_faulted(OS_OPEN) && (mkdir(path, 0777) == 0 || errno == EEXIST);
}

static bool make_parents(char *path) {
    for (char *slash = strchr(path + (path[0] == '/'), '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        bool made = access(path, F_OK) == 0 || make_folder(path);
        *slash = '/';
        if (!made) {
            return false;
        }
    }
    return true;
}

static recut_status prepare(part_folder *folder, const char *path, recut_error *err) {
    size_t end = strlen(path);
    while (end > 1 && path[end - 1] == '/') {
        end--;
    }
    TRY(buffer_printf(&folder->path, err, "%.*s", (int)end, path));
    struct stat facts;
    if (lstat(text_of(&folder->path), &facts) == 0) {
        return fail_exists(folder, err);
    }
    if (errno != ENOENT || !make_parents((char *)folder->path.data) ||
        !stage_make(text_of(&folder->path), &folder->stage)) {
        return fail_create(folder, err);
    }
    stage_remove_abandoned(&folder->stage);
    return make_folder(stage_content(&folder->stage)) ? RECUT_OK : fail_create(folder, err);
}

recut_status part_folder_open(const char *path, part_folder **opened, recut_error *err) {
    part_folder *folder = *opened = os_calloc(1, sizeof *folder);
    if (folder == NULL) {
        return FAIL_MEMORY(err);
    }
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

static recut_status resume_part(const char *staged, const char *final, codec compression, sink **part,
                                recut_error *err) {
    struct stat facts;
    int fd = stat(staged, &facts) == 0 ? os_open(staged, O_WRONLY, 0) : -1;
    if (fd < 0) {
        int reason = errno;
        return FAIL_OS(err, reason, "%s: cannot write", ESCAPED(final));
    }
    return sink_resume(fd, (uint64_t)facts.st_size, final, compression, part, err);
}

static recut_status open_part(part_folder *folder, const char *name, bool is_new, codec compression,
                              sink **part, recut_error *err) {
    *part = NULL;
    const char *suffix = codec_suffix(compression);
    buffer staged = {0};
    buffer final = {0};
    recut_status status = buffer_printf(&staged, err, "%s/%s%s", stage_content(&folder->stage), name, suffix);
    if (status == RECUT_OK) {
        status = buffer_printf(&final, err, "%s/%s%s", text_of(&folder->path), name, suffix);
    }
    if (status == RECUT_OK) {
        status =
            (is_new ? create_part : resume_part)(text_of(&staged), text_of(&final), compression, part, err);
    }
    buffer_free(&staged);
    buffer_free(&final);
    return status;
}

recut_status part_folder_add(part_folder *folder, const char *name, codec compression, sink **part,
                             recut_error *err) {
    return open_part(folder, name, true, compression, part, err);
}

recut_status part_folder_resume(part_folder *folder, const char *name, codec compression, sink **part,
                                recut_error *err) {
    return open_part(folder, name, false, compression, part, err);
}

/* The names must be on disk before the rename is, or a crash could publish a directory that lacks some. */
static recut_status sync_names(const part_folder *folder, recut_error *err) {
    int fd = os_open(stage_content(&folder->stage), O_RDONLY | O_DIRECTORY, 0);
    int reason = fd >= 0 && (os_fsync(fd) == 0 || errno == EINVAL) ? 0 : errno;
    if (fd >= 0) {
        close(fd);
    }
    return reason == 0 ? RECUT_OK
                       : FAIL_OS(err, reason, "%s: cannot sync the output", ESCAPED(text_of(&folder->path)));
}

recut_status part_folder_commit(part_folder *folder, const cancel_token *stopping, recut_error *err) {
    TRY(sync_names(folder, err));
    if (is_cancelled(stopping)) {
        return FAIL_CANCELLED(err);
    }
    if (!os_faulted(OS_RENAME) &&
        platform_rename_to_new(stage_content(&folder->stage), text_of(&folder->path))) {
        return RECUT_OK;
    }
    return errno == EEXIST || errno == ENOTEMPTY ? fail_exists(folder, err) : fail_create(folder, err);
}

void part_folder_free(part_folder *folder) {
    if (folder == NULL) {
        return;
    }
    stage_free(&folder->stage);
    buffer_free(&folder->path);
    free(folder);
}
