#include "base/temp_file.h"

#include "base/escape.h"
#include "base/os.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

static recut_status fail_to(const char *verb, const temp_file *f, int os_errno, recut_error *err) {
    recut_status status =
        FAIL_OS(err, os_errno, "cannot %s a temporary file in %s", verb, ESCAPED(f->folder));
    error_append(err, "\n  use " OPTION_AS("tmp", "DIR") " to choose another folder");
    return status;
}

recut_status temp_file_create(temp_file *f, recut_error *err) {
    if (f->is_open) {
        return RECUT_OK;
    }
    buffer path = {0};
    TRY(buffer_printf(&path, err, "%s/recut-XXXXXX", f->folder));
    f->fd = os_faulted(OS_OPEN) ? -1 : mkostemp((char *)path.data, O_CLOEXEC);
    f->is_open = f->fd >= 0;
    bool nameless = f->is_open && unlink((char *)path.data) == 0;
    recut_status status = nameless ? RECUT_OK : fail_to("create", f, errno, err);
    buffer_free(&path);
    return status;
}

recut_status temp_file_write(const temp_file *f, uint64_t offset, slice bytes, recut_error *err) {
    return os_pwrite_all(f->fd, bytes.data, bytes.length, offset) == 0 ? RECUT_OK
                                                                       : fail_to("write", f, errno, err);
}

recut_status temp_file_append(temp_file *f, const void *bytes, size_t length, recut_error *err) {
    TRY(temp_file_create(f, err));
    TRY(temp_file_write(f, f->size, (slice){bytes, length}, err));
    f->size += length;
    return RECUT_OK;
}

recut_status temp_file_read(const temp_file *f, uint64_t offset, void *bytes, size_t length,
                            recut_error *err) {
    ssize_t got = os_pread_all(f->fd, bytes, length, offset);
    return got == (ssize_t)length ? RECUT_OK : fail_to("read", f, got < 0 ? errno : EIO, err);
}

void temp_file_close(temp_file *f) {
    if (f->is_open) {
        close(f->fd);
    }
    *f = (temp_file){.folder = f->folder};
}
