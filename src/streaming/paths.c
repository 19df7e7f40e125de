#include "streaming/paths.h"

#include "base/shown.h"
#include "source/listing.h"

#include <dirent.h>
#include <errno.h>
#include <glob.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

recut_status path_local(const char *option, const char *uri, const char **path, recut_error *err) {
    size_t scheme = strcspn(uri, ":/");
    *path = uri;
    if (strncmp(uri, "file:", 5) == 0) {
        *path += strncmp(uri, "file:///", 8) == 0 ? 7 : 5;
    } else if (uri[scheme] == ':' && uri[scheme + 1] == '/') {
        return FAIL(err, RECUT_USAGE, "cannot honour %s %s: only local files can be reached", option,
                    SHOWN(uri));
    }
    return **path == '\0' ? FAIL(err, RECUT_USAGE, "%s names an empty path", option) : RECUT_OK;
}

static void resolve_dots(char *path) {
    char *end = path;
    for (const char *step = path; *step != '\0';) {
        step += strspn(step, "/");
        size_t length = strcspn(step, "/");
        if (length == 2 && strncmp(step, "..", 2) == 0) {
            char *slash = memrchr(path, '/', (size_t)(end - path));
            end = slash != NULL ? slash : path;
        } else if (length > 1 || (length == 1 && step[0] != '.')) {
            *end++ = '/';
            memmove(end, step, length);
            end += length;
        }
        step += length;
    }
    end[end == path] = '\0';
}

recut_status path_add_absolute(const char *path, words *paths, recut_error *err) {
    char directory[PATH_MAX] = "";
    if (path[0] != '/' && getcwd(directory, sizeof directory) == NULL) {
        return FAIL_OS(err, errno, "cannot name the current directory");
    }
    TRY(words_printf(paths, err, "%s/%s", directory, path));
    resolve_dots(words_last(paths));
    return RECUT_OK;
}

static bool is_hidden(const char *name) {
    return name[0] == '_' || name[0] == '.';
}

static bool is_directory(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 && S_ISDIR(about.st_mode);
}

static recut_status add_tree(const char *directory, words *files, recut_error *err) {
    listing found = {0};
    recut_status status = listing_make(&directory, 1, &found, err);
    for (size_t i = 0; status == RECUT_OK && i < found.count; i++) {
        status = words_printf(files, err, "%s", found.paths[i]);
    }
    listing_free(&found);
    return status;
}

static recut_status add_entry(const char *path, subdirectory_rule rule, words *files, recut_error *err) {
    if (!is_directory(path)) {
        return words_printf(files, err, "%s%s", strcmp(path, "-") == 0 ? "./" : "", path);
    }
    if (rule == SUBDIRECTORIES_FAIL) {
        return FAIL(err, RECUT_IO,
                    "%s: not a file; to read subdirectories, add "
                    "-D mapreduce.input.fileinputformat.input.dir.recursive=true",
                    SHOWN(path));
    }
    return rule == SUBDIRECTORIES_READ ? add_tree(path, files, err) : RECUT_OK;
}

static recut_status add_directory(const char *path, subdirectory_rule rule, words *files, recut_error *err) {
    words entries = {0};
    recut_status status = path_add_entries(path, &entries, err);
    for (size_t i = 0; status == RECUT_OK && i < words_count(&entries); i++) {
        const char *entry = words_array(&entries)[i];
        status = is_hidden(basename(entry)) ? RECUT_OK : add_entry(entry, rule, files, err);
    }
    words_free(&entries);
    return status;
}

recut_status path_add_entries(const char *directory, words *paths, recut_error *err) {
    DIR *listed = opendir(directory);
    if (listed == NULL) {
        return FAIL_OS(err, errno, "%s: cannot list", SHOWN(directory));
    }
    size_t first = words_count(paths);
    const char *slash = directory[strlen(directory) - 1] == '/' ? "" : "/";
    recut_status status = RECUT_OK;
    const struct dirent *entry = NULL;
    for (errno = 0; status == RECUT_OK && (entry = readdir(listed)) != NULL; errno = 0) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            status = words_printf(paths, err, "%s%s%s", directory, slash, entry->d_name);
        }
    }
    if (status == RECUT_OK && errno != 0) {
        status = FAIL_OS(err, errno, "%s: cannot list", SHOWN(directory));
    }
    closedir(listed);
    words_sort(paths, first);
    return status;
}

/* Only a match's last name is tested, and that of "." is the directory's own. */
static recut_status add_if_visible(const char *match, words *visible, recut_error *err) {
    words absolute = {0};
    recut_status status = path_add_absolute(match, &absolute, err);
    if (status == RECUT_OK && !is_hidden(basename(words_last(&absolute)))) {
        status = words_printf(visible, err, "%s", match);
    }
    words_free(&absolute);
    return status;
}

static recut_status find_matches(const char *pattern, words *visible, recut_error *err) {
    glob_t found = {0};
    recut_status status = RECUT_OK;
    if (glob(pattern, GLOB_BRACE | GLOB_NOSORT, NULL, &found) == GLOB_NOSPACE) {
        status = FAIL_MEMORY(err);
    }
    for (size_t i = 0; status == RECUT_OK && i < found.gl_pathc; i++) {
        status = add_if_visible(found.gl_pathv[i], visible, err);
    }
    if (status == RECUT_OK && words_count(visible) == 0) {
        status = FAIL(err, RECUT_IO, "input path does not exist: %s%s", SHOWN(pattern),
                      found.gl_pathc > 0  ? " (Hadoop hides names that start with _ or a dot)"
                      : pattern[0] == '-' ? " (if this is a generic option, put it before -input)"
                                          : "");
    }
    globfree(&found);
    words_sort(visible, 0);
    return status;
}

static recut_status add_pattern(const char *uri, subdirectory_rule rule, words *files, recut_error *err) {
    const char *pattern = NULL;
    TRY(path_local("-input", uri, &pattern, err));
    words matches = {0};
    recut_status status = find_matches(pattern, &matches, err);
    for (size_t i = 0; status == RECUT_OK && i < words_count(&matches); i++) {
        const char *match = words_array(&matches)[i];
        if (i == 0 || strcmp(match, words_array(&matches)[i - 1]) != 0) {
            status = (is_directory(match) ? add_directory : add_entry)(match, rule, files, err);
        }
    }
    words_free(&matches);
    return status;
}

/* A comma inside braces does not separate. */
static size_t item_length(const char *list) {
    size_t length = 0;
    for (int depth = 0; list[length] != '\0' && (list[length] != ',' || depth > 0); length++) {
        depth += (list[length] == '{') - (list[length] == '}' && depth > 0);
    }
    return length;
}

recut_status path_add_inputs(const char *list, subdirectory_rule rule, words *files, recut_error *err) {
    words items = {0};
    recut_status status = RECUT_OK;
    for (bool more = true; more && status == RECUT_OK;) {
        size_t length = item_length(list);
        status = words_add(&items, list, length, err);
        if (status == RECUT_OK) {
            status = add_pattern(words_last(&items), rule, files, err);
        }
        more = list[length] == ',';
        list += length + 1;
    }
    words_free(&items);
    return status;
}
