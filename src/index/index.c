#include "index/index.h"

#include "base/os.h"
#include "source/file.h"
#include "source/file_facts.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

recut_status index_path(const char *path, buffer *beside, recut_error *err) {
    const char *slash = strrchr(path, '/');
    const char *name = slash != NULL ? slash + 1 : path;
    return buffer_printf(beside, err, "%.*s.%s.recut", (int)(name - path), path, name);
}

bool index_identify(const char *path, file_identity *file) {
    file_facts facts;
    if (is_standard_input(path) || !file_facts_of(path, &facts) || !facts.is_regular) {
        return false;
    }
    *file = (file_identity){.size = facts.size, .modified_ms = (uint64_t)facts.modified_ms & INT64_MAX};
    return true;
}

static recut_status read_whole(int fd, buffer *stored, recut_error *err) {
    struct stat facts;
    if (fstat(fd, &facts) != 0 || !S_ISREG(facts.st_mode) || facts.st_size > INDEX_MOST_BYTES) {
        return FAIL(err, RECUT_IO, "is not in recut's format");
    }
    TRY(buffer_reserve(stored, (size_t)facts.st_size, err));
    ssize_t got = os_pread_all(fd, stored->data, (size_t)facts.st_size, 0);
    stored->length = got < 0 ? 0 : (size_t)got;
    return got < 0 ? FAIL(err, RECUT_IO, "cannot be read") : RECUT_OK;
}

recut_status index_load(const char *path, cut_index *index, recut_error *err) {
    buffer beside = {0}, stored = {0};
    TRY(index_path(path, &beside, err));
    int fd = os_open(option_string(&beside), O_RDONLY | O_NONBLOCK, 0);
    bool absent = fd < 0 && (errno == ENOENT || errno == ENAMETOOLONG);
    buffer_free(&beside);
    if (fd < 0) {
        return absent ? RECUT_END : FAIL(err, RECUT_IO, "cannot be read");
    }
    recut_status status = read_whole(fd, &stored, err);
    close(fd);
    if (status == RECUT_OK) {
        status = index_parse(buffer_slice(&stored), index, err);
    }
    buffer_free(&stored);
    return status;
}
