#include "hadoop_streaming/workplace.h"

#include "base/escape.h"
#include "base/os.h"
#include "base/path.h"
#include "base/tree.h"
#include "hadoop_streaming/paths.h"
#include "source/listing.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *source_of(const workplace *w, const char *name) {
    for (size_t i = 0; i < words_count(&w->names); i++) {
        if (strcmp(words_array(&w->names)[i], name) == 0) {
            return words_array(&w->sources)[i];
        }
    }
    return NULL;
}

/* NAME is NULL for the file's own. */
static recut_status ship(workplace *w, const char *option, const char *uri, const char *name,
                         recut_error *err) {
    const char *path = NULL;
    TRY(path_local(option, uri, &path, err));
    if (access(path, R_OK) != 0) {
        return FAIL_OS(err, errno, "%s %s", option, ESCAPED(path));
    }
    TRY(path_add_absolute(path, &w->sources, err));
    const char *source = words_last(&w->sources);
    name = name != NULL && name[0] != '\0' ? name : path_last_name(source);
    const char *namesake = source_of(w, name);
    if (strchr(name, '/') != NULL || (namesake != NULL && !path_same_file(namesake, source))) {
        return FAIL(err, RECUT_USAGE, "%s %s: the name %s is %s; give another with PATH#NAME", option,
                    ESCAPED(path), ESCAPED(name), namesake != NULL ? "taken" : "not a plain one");
    }
    return words_printf(&w->names, err, "%s", name);
}

/* Each of LISTS is PATH or PATH#NAME, or several with commas between them. */
static recut_status ship_lists(workplace *w, const char *option, const words *lists, recut_error *err) {
    words uris = {0};
    recut_status status = RECUT_OK;
    for (size_t i = 0; status == RECUT_OK && i < words_count(lists); i++) {
        status = words_add_pieces(&uris, words_array(lists)[i], ",", err);
    }
    for (size_t i = 0; status == RECUT_OK && i < words_count(&uris); i++) {
        char *name = words_array(&uris)[i];
        const char *uri = strsep(&name, "#");
        status = ship(w, option, uri, name, err);
    }
    words_free(&uris);
    return status;
}

static const char *directory_of(const workplace *w) {
    return w->directory.length > 0 ? (const char *)w->directory.data : ".";
}

/* The first link of a name stays. */
static recut_status add_link(const workplace *w, const char *source, const char *name, recut_error *err) {
    buffer link = {0};
    recut_status status = buffer_printf(&link, err, "%s/%s", directory_of(w), name);
    if (status == RECUT_OK && symlink(source, (const char *)link.data) != 0 && errno != EEXIST) {
        status = FAIL_OS(err, errno, "cannot make the link %s", ESCAPED((const char *)link.data));
    }
    buffer_free(&link);
    return status;
}

static recut_status make_directory(workplace *w, const char *tmp, words *paths, recut_error *err) {
    TRY(path_add_absolute(tmp, paths, err));
    TRY(buffer_printf(&w->directory, err, "%s/recut-XXXXXX", words_last(paths)));
    if (os_faulted(OS_OPEN) || mkdtemp((char *)w->directory.data) == NULL) {
        w->directory.length = 0;
        return FAIL_OS(err, errno, "cannot make a directory for the shipped files in %s", ESCAPED(tmp));
    }
    for (size_t i = 0; i < words_count(&w->names); i++) {
        TRY(add_link(w, words_array(&w->sources)[i], words_array(&w->names)[i], err));
    }
    TRY(path_add_absolute(".", paths, err));
    listing here = {0};
    recut_status status = listing_of_directory(words_last(paths), true, &here, err);
    for (size_t i = 0; status == RECUT_OK && i < here.count; i++) {
        status = add_link(w, here.paths[i], path_last_name(here.paths[i]), err);
    }
    listing_free(&here);
    return status;
}

recut_status workplace_open(workplace *w, const arguments *a, const char *tmp, recut_error *err) {
    TRY(ship_lists(w, "-files", &a->values[ARG_FILES], err));
    TRY(ship_lists(w, "-cacheFile", &a->values[ARG_CACHE_FILE], err));
    for (size_t i = 0; i < words_count(&a->values[ARG_FILE]); i++) {
        TRY(ship(w, "-file", words_array(&a->values[ARG_FILE])[i], NULL, err));
    }
    bool all_here = true;
    for (size_t i = 0; i < words_count(&w->names); i++) {
        all_here = all_here && path_same_file(words_array(&w->sources)[i], words_array(&w->names)[i]);
    }
    words paths = {0};
    recut_status status = all_here ? RECUT_OK : make_directory(w, tmp, &paths, err);
    words_free(&paths);
    return status;
}

/* Spaces separate and quotes group, but a quote also ends a word, and empty words vanish. */
static recut_status cut_words(const char *text, words *cut, recut_error *err) {
    char quote[2] = "";
    for (;;) {
        size_t length = strcspn(text, quote[0] != '\0' ? quote : " '\"");
        if (length > 0) {
            TRY(words_add(cut, text, length, err));
        }
        text += length;
        if (*text == '\0') {
            return RECUT_OK;
        }
        quote[0] = (char)(quote[0] == '\0' && *text != ' ' ? *text : '\0');
        text++;
    }
}

/* Such as com.example.Mapper; a single dot is too like a file's extension, unless a long name follows. */
static bool looks_like_class(const char *text) {
    const char *dot = strrchr(text, '.');
    return dot != NULL && strpbrk(text, " /") == NULL && isupper((unsigned char)dot[1]) && strlen(dot) > 3;
}

/* Gives the private directory a copy of SOURCE that can be run, in place of the link at PATH. */
static bool copy_as_program(const char *source, const char *path) {
    int from = os_open(source, O_RDONLY, 0);
    int to = from >= 0 && unlink(path) == 0 ? os_open(path, O_WRONLY | O_CREAT | O_EXCL, S_IRWXU) : -1;
    ssize_t copied = to >= 0 ? 1 : -1;
    for (uint64_t offset = 0; copied > 0; offset += (uint64_t)copied) {
        uint8_t piece[32 * KIB];
        copied = os_read(from, piece, sizeof piece);
        copied = copied > 0 && os_pwrite_all(to, piece, (size_t)copied, offset) != 0 ? -1 : copied;
    }
    int reason = errno;
    close(from);
    close(to);
    errno = reason;
    return copied == 0;
}

static recut_status make_runnable(const workplace *w, const char *name, const char *path, mode_t mode,
                                  recut_error *err) {
    const char *source = w->directory.length > 0 ? source_of(w, path_last_name(name)) : NULL;
    bool is_link = source != NULL && strchr(name + (strncmp(name, "./", 2) == 0 ? 2 : 0), '/') == NULL;
    if (access(path, X_OK) == 0 ||
        (is_link ? copy_as_program(source, path) : chmod(path, mode | S_IXUSR | S_IXGRP | S_IXOTH) == 0)) {
        return RECUT_OK;
    }
    return FAIL_OS(err, errno, "cannot make %s executable", ESCAPED(name));
}

/* Java hands to the shell any program that the kernel does not know how to run. */
static bool needs_shell(const char *path) {
    char head[5] = "";
    int fd = os_open(path, O_RDONLY, 0);
    bool is_read = fd >= 0 && os_read(fd, head, 4) >= 0;
    close(fd);
    return is_read && strncmp(head, "#!", 2) != 0 && strcmp(head, "\177ELF") != 0;
}

/* A program is sought in the working directory first; otherwise it is left for the search of PATH. */
static recut_status add_program(const workplace *w, const char *name, words *scratch, words *command,
                                recut_error *err) {
    bool is_relative = name[0] != '/';
    TRY(words_printf(scratch, err, "%s/%s", is_relative ? directory_of(w) : "", name + !is_relative));
    const char *path = words_last(scratch);
    struct stat about;
    if (stat(path, &about) != 0 || !S_ISREG(about.st_mode)) {
        return words_printf(command, err, "%s", name);
    }
    if (is_relative) {
        TRY(make_runnable(w, name, path, about.st_mode & ALLPERMS, err));
    }
    if (needs_shell(path)) {
        TRY(words_printf(command, err, "/bin/sh"));
    }
    return words_printf(command, err, "%s", path);
}

static recut_status make_command(const workplace *w, const char *option, const char *text, words *cut,
                                 words *command, recut_error *err) {
    if (looks_like_class(text) && access(text, F_OK) != 0 && source_of(w, text) == NULL) {
        return FAIL(err, RECUT_USAGE, "cannot honour %s %s: recut runs commands, and no Java classes", option,
                    ESCAPED(text));
    }
    TRY(cut_words(text, cut, err));
    size_t count = words_count(cut);
    if (count == 0) {
        return FAIL(err, RECUT_USAGE, "%s is empty", option);
    }
    TRY(add_program(w, words_array(cut)[0], cut, command, err));
    for (size_t i = 1; i < count; i++) {
        TRY(words_printf(command, err, "%s", words_array(cut)[i]));
    }
    return RECUT_OK;
}

/* The path of a shipped program stands for its shipped self. */
static const char *shortened(const workplace *w, const char *text, const char *program) {
    const char *name = path_last_name(program);
    const char *source = source_of(w, name);
    return source != NULL && path_same_file(source, program) ? text + (name - program) : text;
}

recut_status workplace_command(const workplace *w, const char *option, const char *text, words *command,
                               recut_error *err) {
    words first = {0};
    words cut = {0};
    recut_status status = words_add(&first, text, strcspn(text, " "), err);
    if (status == RECUT_OK) {
        status = make_command(w, option, shortened(w, text, words_last(&first)), &cut, command, err);
    }
    words_free(&first);
    words_free(&cut);
    return status;
}

void workplace_close(workplace *w) {
    if (w->directory.length > 0) {
        tree_remove(directory_of(w));
    }
    buffer_free(&w->directory);
    words_free(&w->sources);
    words_free(&w->names);
}
