/* Which members of a zip archive are read, and what they are called. */
#include "base/diagnostic.h"
#include "base/utf8.h"
#include "source/hidden_name.h"
#include "source/transcode.h"
#include "source/zip_file.h"

#include <sys/stat.h>

typedef struct {
    const char *path;
    size_t own_length;  /* of the archive's path in that */
    const char *wanted; /* the rest: a member, a folder, or empty for all */
    zip_member_taker taker;
    size_t taken;

    bool has_converter, decodes_names, is_latin;
    iconv_t converter;
    buffer name, member_path;
} member_list;

typedef struct {
    zip_stat_t stat;
    bool is_from_unix, is_link;
    const char *name;
    bool name_is_guessed;
} entry;

static recut_status prepare_converter(member_list *l, const char *encoding, recut_error *err) {
    if (encoding != NULL) {
        TRY(encoding_open_converter(encoding, &l->converter, err));
        l->has_converter = true;
        l->decodes_names = transcode_reads_as(l->converter, slice_of("a/b.csv"), "a/b.csv");
        l->is_latin = transcode_reads_as(l->converter, slice_of("\xe4"), "ä");
    }
    return RECUT_OK;
}

/* libzip takes a name that declares no encoding for UTF-8 if it can be, and else for CP437. That is right for
 * UTF-8 from Unix, and for Western Windows, which names files in a DOS code page whatever their text is in.
 */
static recut_status decode_name(member_list *l, zip_t *handle, entry *e, recut_error *err) {
    const char *raw = libzip()->zip_get_name(handle, e->stat.index, ZIP_FL_ENC_RAW);
    const char *strict = libzip()->zip_get_name(handle, e->stat.index, ZIP_FL_ENC_STRICT);
    if (raw == NULL || strict == NULL) {
        return FAIL_MEMORY(err);
    }
    e->name = e->stat.name;
    e->name_is_guessed = strcmp(raw, strict) != 0;
    if (!e->name_is_guessed || !l->decodes_names ||
        (e->is_from_unix ? utf8_is_valid(raw, strlen(raw)) : l->is_latin)) {
        return RECUT_OK;
    }
    bool is_valid = false;
    l->name.length = 0;
    TRY(transcode_whole(l->converter, slice_of(raw), &l->name, &is_valid, err));
    TRY(buffer_append(&l->name, "", 1, err));
    e->name = is_valid ? (const char *)l->name.data : e->name;
    e->name_is_guessed = !is_valid;
    return RECUT_OK;
}

static recut_status read_entry(member_list *l, const zip_archive *a, uint64_t index, entry *e,
                               recut_error *err) {
    uint8_t system = 0;
    uint32_t attributes = 0;
    if (libzip()->zip_stat_index(a->handle, index, 0, &e->stat) != 0 ||
        libzip()->zip_file_get_external_attributes(a->handle, index, 0, &system, &attributes) != 0) {
        return zip_archive_fail(a, l->path, libzip()->zip_strerror(a->handle), err);
    }
    e->is_from_unix = system == ZIP_OPSYS_UNIX;
    e->is_link = e->is_from_unix && S_ISLNK(attributes >> 16);
    return decode_name(l, a->handle, e, err);
}

/* Some Windows programs write backslashes. But in CP932, GBK and Big5 that byte also ends characters. */
static bool ends_step(const entry *e, const char *at) {
    return *at == '/' || (*at == '\\' && !(e->name_is_guessed && at > e->name && (uint8_t)at[-1] >= 0x80));
}

static bool is_hidden_from(const entry *e, const char *step) {
    for (const char *at = step;; at++) {
        if (*at != '\0' && !ends_step(e, at)) {
            continue;
        }
        slice name = {(const uint8_t *)step, (size_t)(at - step)};
        bool is_dots = name.length <= 2 && strspn(step, ".") == name.length;
        if (!is_dots && (name_is_ignored(name) || (*step == '_' && e->stat.size == 0))) {
            return true;
        }
        if (*at == '\0') {
            return false;
        }
        step = at + 1;
    }
}

static bool is_folder(const entry *e) {
    size_t length = strlen(e->name);
    return length == 0
               ? e->stat.size == 0
               : ends_step(e, e->name + length - 1) || (e->stat.size == 0 && e->name[length - 1] == '\\');
}

static bool is_chosen(const entry *e, const char *wanted) {
    size_t length = strlen(wanted);
    if (is_folder(e) || e->is_link || strncmp(e->name, wanted, length) != 0) {
        return false;
    }
    const char *rest = e->name + length;
    return *rest == '\0' || ((length == 0 || rest[-1] == '/' || *rest == '/') && !is_hidden_from(e, rest));
}

static recut_status check_readable(const zip_archive *a, const zip_stat_t *stat, const char *path,
                                   recut_error *err) {
    if (stat->encryption_method != ZIP_EM_NONE) {
        return FAIL_AS(err, ZIP_ENCRYPTED, path);
    }
    if (!libzip()->zip_compression_method_supported(stat->comp_method, 0)) {
        return FAIL_AS(err, ZIP_METHOD, path, stat->comp_method);
    }
    if (libzip()->zip_name_locate(a->handle, stat->name, 0) != (int64_t)stat->index) {
        return FAIL_AS(err, ZIP_NAME_REPEATS, path);
    }
    /* libzip gives such a member as empty, and checks nothing. */
    if (stat->comp_size == 0 && (stat->size != 0 || stat->crc != 0)) {
        return zip_archive_fail(a, path, "the member's sizes disagree", err);
    }
    return RECUT_OK;
}

static bool is_office_document(const zip_archive *a) {
    return libzip()->zip_name_locate(a->handle, "[Content_Types].xml", 0) >= 0 ||
           (libzip()->zip_name_locate(a->handle, "META-INF/manifest.xml", 0) >= 0);
}

static recut_status list_archive(member_list *l, zip_archive *a, recut_error *err) {
    TRY(zip_archive_use(a, err));
    if (*l->wanted == '\0' && is_office_document(a)) {
        return FAIL_AS(err, ZIP_IS_DOCUMENT, l->path);
    }
    for (uint64_t i = 0; i < (uint64_t)libzip()->zip_get_num_entries(a->handle, 0); i++) {
        entry e;
        TRY(read_entry(l, a, i, &e, err));
        if (is_chosen(&e, l->wanted)) {
            l->member_path.length = 0;
            TRY(buffer_printf(&l->member_path, err, "%s/%s", a->path, e.name));
            const char *path = (const char *)l->member_path.data;
            TRY(check_readable(a, &e.stat, path, err));
            TRY(l->taker.take(l->taker.context, path, (zip_member){a, i, e.stat.size}, e.stat.comp_size,
                              err));
            l->taken++;
        }
    }
    return RECUT_OK;
}

static recut_status list_file(member_list *l, zip_set **set, recut_error *err) {
    const zip_archive *earlier = *set != NULL ? (*set)->first : NULL;
    TRY(zip_set_add(set, l->path, l->own_length, err));
    for (zip_archive *a = (*set)->first; a != earlier; a = a->next) {
        TRY(list_archive(l, a, err));
    }
    if (l->taken > 0) {
        return RECUT_OK;
    }
    return *l->wanted == '\0' ? FAIL_AS(err, ZIP_HAS_NO_FILES, l->path)
                              : FAIL_AS(err, ZIP_LACKS_MEMBER, l->path);
}

recut_status zip_list(zip_set **set, const char *path, const char *encoding, zip_member_taker taker,
                      recut_error *err) {
    size_t length = zip_archive_length(path);
    member_list l = {
        .path = path, .own_length = length, .wanted = path + length + (path[length] == '/'), .taker = taker};
    TRY(prepare_converter(&l, encoding, err));
    recut_status status = list_file(&l, set, err);
    if (l.has_converter) {
        iconv_close(l.converter);
    }
    buffer_free(&l.name);
    buffer_free(&l.member_path);
    return status;
}
