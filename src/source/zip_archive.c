#include "source/zip_archive.h"

#include "base/escape.h"
#include "base/os.h"
#include "source/file_facts.h"
#include "source/libzip.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAGIC "PK\3\4"
#define SEPARATORS "/\\" /* some Windows programs write backslashes */

/* One thread at a time may use it. */
typedef struct {
    zip_t *handle;
    file_facts facts;
    pid_t process; /* that opened it; after a fork, the file's position is shared with that one */
} archive;

/* Opening an archive reads its whole list of members. So each member leaves it here for the next, or else
 * reading them all would take quadratic time. */
static archive *_Atomic kept;

static bool starts_with_magic(const char *path) {
    char found[sizeof MAGIC - 1];
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0) {
        return false;
    }
    bool starts = read(fd, found, sizeof found) == sizeof found && memcmp(found, MAGIC, sizeof found) == 0;
    close(fd);
    return starts;
}

bool is_named_as_zip(const char *path) {
    const char *suffix = strrchr(path, '.');
    return suffix != NULL && strcasecmp(suffix, ".zip") == 0;
}

size_t zip_archive_length(const char *path) {
    char start[PATH_MAX];
    snprintf(start, sizeof start, "%s", path);
    file_facts facts;
    while (!file_facts_of(start, &facts)) {
        char *slash = strrchr(start, '/');
        if (errno != ENOTDIR || slash == NULL) {
            return 0;
        }
        *slash = '\0';
    }
    return facts.is_regular && starts_with_magic(start) ? strlen(start) : 0;
}

static void archive_close(archive *a) {
    if (a != NULL && a->handle != NULL) {
        libzip()->zip_discard(a->handle);
    }
    free(a);
}

static void keep(archive *a) {
    archive_close(atomic_exchange(&kept, a));
}

void zip_forget(void) {
    keep(NULL);
}

static recut_status open_afresh(const char *path, archive *a, recut_error *err) {
    if (libzip() == NULL) {
        return FAIL(err, RECUT_IO,
                    "%s: reading a zip archive needs " RECUT_LIBZIP
                    ", which is not installed\n  install libzip, or pipe it through unzip -p",
                    ESCAPED(path));
    }
    int problem = ZIP_ER_OPEN;
    if (!os_faulted(OS_OPEN) && (a->handle = libzip()->zip_open(path, ZIP_RDONLY, &problem)) != NULL) {
        return RECUT_OK;
    }
    if (problem == ZIP_ER_OPEN || problem == ZIP_ER_READ || problem == ZIP_ER_MEMORY) {
        return FAIL_OS(err, errno, "%s: cannot open", ESCAPED(path));
    }
    return FAIL(err, RECUT_IO,
                "%s: the zip archive is cut off or damaged, or is one of several volumes\n  fetch it again, "
                "or try zip -FF",
                ESCAPED(path));
}

/* Opens the archive that PATH leads into, and gives the rest of PATH. Close *OPENED even after a failure. */
static recut_status archive_open(const char *path, archive **opened, const char **within, recut_error *err) {
    size_t length = zip_archive_length(path);
    *within = path + length + (path[length] == '/');
    char own_path[PATH_MAX];
    snprintf(own_path, sizeof own_path, "%.*s", (int)length, path);
    file_facts now;
    if (!file_facts_of(own_path, &now)) {
        return FAIL_OS(err, errno, "%s: cannot open", ESCAPED(path));
    }
    archive *a = *opened = atomic_exchange(&kept, NULL);
    if (a != NULL && a->process == getpid() && is_same_file(&a->facts, &now) && a->facts.size == now.size &&
        a->facts.modified_ms == now.modified_ms) {
        return RECUT_OK;
    }
    archive_close(a);
    if ((a = *opened = os_malloc(sizeof *a)) == NULL) {
        return FAIL_MEMORY(err);
    }
    *a = (archive){.facts = now, .process = getpid()};
    return open_afresh(own_path, a, err);
}

/* As in a directory, which also leaves out __MACOSX and .DS_Store. */
static bool has_hidden_step(const char *name) {
    for (size_t length; *name != '\0'; name += length + (name[length] != '\0')) {
        length = strcspn(name, SEPARATORS);
        bool is_dots = length <= 2 && strspn(name, ".") == length;
        if (!is_dots && (name[0] == '_' || name[0] == '.')) {
            return true;
        }
    }
    return false;
}

static bool is_file(const archive *a, const zip_stat_t *entry) {
    uint8_t system = 0;
    uint32_t attributes = 0;
    libzip()->zip_file_get_external_attributes(a->handle, entry->index, 0, &system, &attributes);
    size_t length = strlen(entry->name);
    return length > 0 && strchr(SEPARATORS, entry->name[length - 1]) == NULL &&
           !(system == ZIP_OPSYS_UNIX && S_ISLNK(attributes >> 16));
}

/* WANTED is a member, a folder, or empty for all. */
static bool is_chosen(const char *name, const char *wanted) {
    size_t length = strlen(wanted);
    if (strncmp(name, wanted, length) != 0) {
        return false;
    }
    const char *rest = name + length;
    return *rest == '\0' || ((length == 0 || rest[-1] == '/' || *rest == '/') && !has_hidden_step(rest));
}

static recut_status check_readable(const archive *a, const zip_stat_t *entry, const char *path,
                                   recut_error *err) {
    if (entry->encryption_method != ZIP_EM_NONE) {
        return FAIL(err, RECUT_USAGE, "%s: is encrypted\n  unpack it with its password first", ESCAPED(path));
    }
    if (!libzip()->zip_compression_method_supported(entry->comp_method, 0)) {
        return FAIL(err, RECUT_USAGE,
                    "%s: is compressed by zip method %d, which libzip does not read\n  pipe it through unzip "
                    "-p or 7z x -so",
                    ESCAPED(path), entry->comp_method);
    }
    if (libzip()->zip_name_locate(a->handle, entry->name, 0) != (int64_t)entry->index) {
        return FAIL(err, RECUT_USAGE,
                    "%s: the archive has two members of this name\n  pipe it through unzip -p to read both",
                    ESCAPED(path));
    }
    return RECUT_OK;
}

static recut_status fail_damaged(const char *path, const char *reason, recut_error *err) {
    return FAIL(err, RECUT_IO, "%s: the zip archive is damaged: %s", ESCAPED(path), reason);
}

static recut_status fail_no_member(const char *path, recut_error *err) {
    return FAIL(err, RECUT_IO, "%s: the zip archive has no such member", ESCAPED(path));
}

static bool is_office_document(const archive *a) {
    return libzip()->zip_name_locate(a->handle, "[Content_Types].xml", 0) >= 0 ||
           (libzip()->zip_name_locate(a->handle, "META-INF/manifest.xml", 0) >= 0);
}

static recut_status list_members(const archive *a, const char *path, const char *wanted, buffer *member,
                                 zip_member_taker *take, void *context, recut_error *err) {
    if (*wanted == '\0' && is_office_document(a)) {
        return FAIL(err, RECUT_USAGE,
                    "%s: this is a workbook or another office document in a zip archive, not text\n  save a "
                    "workbook as CSV first",
                    ESCAPED(path));
    }
    int own_length = (int)(wanted - path) - (wanted[-1] == '/');
    for (uint64_t i = 0; i < (uint64_t)libzip()->zip_get_num_entries(a->handle, 0); i++) {
        zip_stat_t entry;
        if (libzip()->zip_stat_index(a->handle, i, 0, &entry) != 0) {
            return fail_damaged(path, libzip()->zip_strerror(a->handle), err);
        }
        if (is_file(a, &entry) && is_chosen(entry.name, wanted)) {
            member->length = 0;
            TRY(buffer_printf(member, err, "%.*s/%s", own_length, path, entry.name));
            TRY(check_readable(a, &entry, (const char *)member->data, err));
            TRY(take(context, (const char *)member->data, entry.comp_size, err));
        }
    }
    if (member->length == 0 && *wanted == '\0') {
        return FAIL(err, RECUT_IO,
                    "%s: the zip archive has no files, other than those whose names start with _ or a dot",
                    ESCAPED(path));
    }
    return member->length > 0 ? RECUT_OK : fail_no_member(path, err);
}

recut_status zip_list(const char *path, zip_member_taker *take, void *context, recut_error *err) {
    archive *a = NULL;
    const char *wanted = NULL;
    buffer member = {0};
    recut_status status = archive_open(path, &a, &wanted, err);
    if (status == RECUT_OK) {
        status = list_members(a, path, wanted, &member, take, context, err);
    }
    buffer_free(&member);
    (status == RECUT_OK ? keep : archive_close)(a);
    return status;
}

typedef struct {
    stream stream;
    const char *path;
    progress *progress;
    archive *archive; /* these two are NULL after the end */
    zip_file_t *file;
    zip_stat_t entry;
    uint64_t given;
} member_stream;

static void let_go(member_stream *m, void (*release)(archive *a)) {
    if (m->file != NULL) {
        libzip()->zip_fclose(m->file);
    }
    release(m->archive);
    m->file = NULL;
    m->archive = NULL;
}

static uint64_t stored_bytes_taken(const member_stream *m) {
    return (uint64_t)((double)m->entry.comp_size * (double)min_size(m->given, m->entry.size) /
                      (double)max_size(m->entry.size, 1));
}

/* libzip compares the checksum in the read that finds the end. */
static recut_status read_member(stream *s, uint8_t *bytes, size_t capacity, size_t *got, recut_error *err) {
    member_stream *m = (member_stream *)s;
    *got = 0;
    if (m->file == NULL) {
        return RECUT_OK;
    }
    int64_t length = libzip()->zip_fread(m->file, bytes, capacity);
    if (length < 0) {
        return fail_damaged(m->path, libzip()->zip_file_strerror(m->file), err);
    }
    if (length == 0) {
        let_go(m, keep);
    }
    uint64_t before = stored_bytes_taken(m);
    m->given += *got = (size_t)length;
    progress_advance(m->progress, stored_bytes_taken(m) - before, 0);
    return RECUT_OK;
}

static void close_member(stream *s) {
    let_go((member_stream *)s, archive_close);
    free(s);
}

static recut_status begin_member(member_stream *m, recut_error *err) {
    const char *name = NULL;
    TRY(archive_open(m->path, &m->archive, &name, err));
    zip_t *handle = m->archive->handle;
    int64_t index = libzip()->zip_name_locate(handle, name, 0);
    if (index < 0 || libzip()->zip_stat_index(handle, (uint64_t)index, 0, &m->entry) != 0) {
        return fail_no_member(m->path, err);
    }
    m->file = libzip()->zip_fopen_index(handle, m->entry.index, 0);
    return m->file != NULL ? RECUT_OK : fail_damaged(m->path, libzip()->zip_strerror(handle), err);
}

recut_status zip_open_member(const char *path, progress *bytes_read, stream **opened, recut_error *err) {
    member_stream *m = os_malloc(sizeof *m);
    if (m == NULL) {
        return FAIL_MEMORY(err);
    }
    *m = (member_stream){
        .stream = {.read = read_member, .close = close_member}, .path = path, .progress = bytes_read};
    recut_status status = begin_member(m, err);
    if (status != RECUT_OK) {
        close_member(&m->stream);
        return status;
    }
    *opened = &m->stream;
    return RECUT_OK;
}
